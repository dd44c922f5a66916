"""The thin adapters load, and reach the column, the menu and Properties."""

import pytest

from tests.conftest import SMARTTAG
from tests.desktop.session import wait_for
from tests.photos import give_tags, keywords, make_photo


@pytest.mark.parametrize(
    ("command", "preferences"),
    [(["nemo"], "org.nemo.preferences"), (["caja", "--no-desktop"], "org.mate.caja.preferences")],
    ids=["nemo", "caja"],
)
def test_column_properties_and_menu(user, start_desktop, command, preferences):
    desktop = start_desktop(command[0])
    photo = make_photo(user.pictures / "a.jpg", "cat", tags=["Pets|Rex"])
    desktop.install(SMARTTAG)
    desktop.set(preferences, "default-folder-viewer", "list-view")
    desktop.start(*command, user.pictures)
    desktop.wait_for_texts("Tags", "Rex")

    give_tags(photo, "Work|<b>R&D</b> a_b")
    desktop.wait_for_texts("<b>R&D</b> a_b", gone=["Rex"])

    spelled = "Work \N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK} <b>R&D</b> a_b"
    desktop.press("Select All")
    if command == ["nemo"]:  # It asks plugins for their items only as a menu opens.
        desktop.click("a.jpg", button=3)
    desktop.wait_for_texts(f"Remove “{spelled}”")
    desktop.press("Properties")
    if command == ["nemo"]:  # It reads out only the page that is showing.
        desktop.press("Tags")
    desktop.wait_for_texts("Your tags", spelled)

    desktop.press(f"Remove “{spelled}”")
    wait_for(lambda: keywords(photo) == set(), "the tag to leave the sidecar")
