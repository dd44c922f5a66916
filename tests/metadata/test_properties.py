"""Generated sidecars, tag names and histories."""

import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from smarttag_core.metadata import splicing
from smarttag_core.metadata.reading import read
from smarttag_core.tags import key, last_level, tidy
from tests.metadata.photo import THREE_FIELDS, Photo, snapshot, spelled

letters = st.sampled_from("aAbé́ ,/&<>\"';\\😀ß") | st.characters(exclude_categories=["Cc", "Cs", "Cn"])
level = st.text(letters, min_size=1, max_size=6).filter(lambda text: text.replace("|", "").replace("/", "").strip())
tag = st.lists(level, min_size=1, max_size=3).map("|".join).map(tidy)
roots = st.sampled_from(["Guessed", "", "AI|Maybe"])
ARRAYS = (*THREE_FIELDS, "microsoft", "mediapro")


@settings(max_examples=150)
@given(st.dictionaries(st.sampled_from(ARRAYS), st.lists(tag, max_size=3)), st.lists(tag, max_size=3), roots)
def test_any_sidecar_keeps_its_keywords_through_write_and_undo(fields, guesses, root):
    with tempfile.TemporaryDirectory() as folder:
        photo = Photo(Path(folder, "IMG.jpg"), guess_root=root)
        photo.edit(rating="3", **fields)
        before = photo.read()
        photo.guess(*guesses)
        after, written = photo.read(), snapshot(Path(folder))
        assert after._replace(guesses=()) == before
        assert set(after.guesses) <= set(guesses)
        assert all(photo.value(name)[: len(entries)] == entries for name, entries in fields.items())
        photo.guess(*guesses)
        assert snapshot(Path(folder)) == written
        photo.undo()
        assert (photo.read(), photo.value("rating")) == (before, "3")
        if root:
            assert {name: photo.value(name) for name in ARRAYS} == dict.fromkeys(ARRAYS) | fields


@settings(max_examples=150)
@given(tag, roots, st.booleans())
def test_any_name_comes_back_as_guess_tag_and_rejection(name, root, embed):
    with tempfile.TemporaryDirectory() as folder:
        photo = Photo(Path(folder, "IMG.jpg"), guess_root=root, embed=embed)
        photo.guess(name)
        assert photo.read()[1:] == ((), (name,), (), (), False)
        assert photo.value("flat") == [last_level(name)]
        photo.write(add=[name])
        assert photo.read()[1:] == ((name,), (), (), (), False)
        photo.write(remove=[name], reject=[name])
        assert photo.read()[1:] == ((), (), (name,), (), False)
        assert not any(photo.fields().values())


names = st.sampled_from(["Beach", "Pets|Rex", "Pets|Tom", "Trips|2020|Rome", "AC/DC", "Café & <co>"])


class History(RuleBasedStateMachine):
    """smarttag and two kinds of viewer take turns. A few sets say what the user must then see."""

    @initialize(embedded=st.sets(names, max_size=2), foreign=st.booleans(), embed=st.booleans())
    def start(self, embedded, foreign, embed):
        self.folder = tempfile.TemporaryDirectory()
        self.photo = Photo(Path(self.folder.name, "IMG.jpg"), embed=embed)
        self.tags, self.guesses, self.rejected, self.dismissed = set(embedded), set(), set(), set()
        self.photo.embed_tags(*sorted(embedded))
        if foreign:
            self.photo.assign(*sorted(embedded))

    def teardown(self):
        if hasattr(self, "folder"):
            self.folder.cleanup()

    def own(self, name):
        self.tags.add(name)
        for others in (self.guesses, self.rejected, self.dismissed):
            others.discard(name)

    @rule(guesses=st.sets(names, max_size=3))
    def guess(self, guesses):
        self.photo.guess(*sorted(guesses))
        self.guesses = guesses - self.tags - self.rejected - self.dismissed

    @rule(name=names)
    def add(self, name):
        self.photo.write(add=[name])
        self.own(name)

    @rule(name=names)
    def reject(self, name):
        self.photo.write(remove=[name], reject=[name])
        self.own(name)
        self.tags.remove(name)
        self.rejected.add(name)

    @rule()
    def undo(self):
        self.photo.undo()
        self.guesses = set()

    @rule(root=st.sampled_from(["Guessed", "AI"]))
    def change_root(self, root):
        self.photo.configure(guess_root=root)

    def is_recorded(self):
        """Until then there is nothing to compare with, and the viewers' order of fields decides."""
        return self.photo.sidecars and "smarttag:Memory" in self.photo.long.read_text()

    def toggled(self, name, dismiss):
        """The user adds or removes a tag, or else confirms or dismisses a guess. Returns what the viewer holds."""
        if name in self.tags:
            self.tags.remove(name)
        elif name in self.guesses and dismiss:
            self.guesses.remove(name)
            self.dismissed.add(name)
        else:
            self.own(name)
        return sorted(self.tags) + [f"{self.photo.options.guess_root}|{guess}" for guess in sorted(self.guesses)]

    @precondition(is_recorded)
    @rule(name=names, fields=st.sampled_from([THREE_FIELDS, ("flat", "lightroom")]), split=st.booleans())
    def toggle_in_a_viewer(self, name, fields, split):
        shown = self.toggled(name, split)
        saved = spelled(shown)
        if split:
            saved["flat"] = sorted({level for tag in shown for level in tag.split("|")})
        self.photo.edit(**{field: saved[field] for field in fields})

    @precondition(is_recorded)
    @rule(name=names, dismiss=st.booleans())
    def toggle_as_digikam_does_by_default(self, name, dismiss):
        """It writes the sidecar's XMP, our record included, into the photo, and leaves the sidecar as it is."""
        if (name in self.tags) != (name in read(self.photo.path, [], self.photo.options).tags):
            return  # The photo's tags would stay as they are, which tells nothing of what the user meant.
        xmp = self.photo.path.with_name("viewer")
        xmp.write_bytes(self.photo.long.read_bytes())
        self.photo.assign(*self.toggled(name, dismiss), file=xmp)
        self.photo.path.write_bytes(splicing.jpeg(self.photo.path.read_bytes(), xmp.read_bytes()))

    @invariant()
    def agrees(self):
        reading = self.photo.settle()
        expected = [self.tags, self.guesses, self.rejected, self.dismissed]
        assert list(map(set, reading[1:5])) == expected
        if self.guesses:
            flat = set(map(key, self.photo.value("flat")))
            assert {key(last_level(name)) for name in self.tags | self.guesses} <= flat


def test_a_tag_removed_and_given_again_inside_the_photo_counts():
    history = History()
    history.start(embedded={"Beach"}, foreign=True, embed=False)
    history.add("Pets|Rex")
    for _ in range(2):
        history.toggle_as_digikam_does_by_default("Beach", dismiss=False)
        history.agrees()
    assert set(history.photo.read().tags) == {"Beach", "Pets|Rex"}
    history.teardown()


TestHistory = History.TestCase
TestHistory.settings = settings(max_examples=60, stateful_step_count=15)
