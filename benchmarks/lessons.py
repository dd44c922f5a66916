"""How the `evidence` recogniser takes lessons: rejections, and photos and tags that come one at a time.

python -m benchmarks.lessons DATA [SCENARIO...]
"""

import random
from collections import defaultdict

from benchmarks.described import Described
from benchmarks.scenarios import confident, load, parser, print_table, retrain, score
from smarttag_core.learn.evidence.recogniser import Evidence

REJECTIONS = 3
SMALL_ENOUGH = ("album", "first-tag", "new-tag", "next-trip", "scenes", "textures", "thesis", "things")


def one_at_a_time(pictures):
    """Half of the tagged photos come with their tags, and the others get them later. Only ripples are guessed again."""
    chance, model, present, guesses = random.Random(0), Evidence([], {}), {}, {}
    late = [picture.id for picture in pictures if picture.tags and chance.random() < 0.5]
    events = [picture.id for picture in pictures] + late
    chance.shuffle(events)
    for at in events:
        is_early = at in late and at not in present
        present[at] = pictures[at]._replace(tags=frozenset()) if is_early else pictures[at]
        affected = sorted(model.learn([present[at]]))
        guesses.update(zip(affected, model.guess([present[each] for each in affected]), strict=True))
    return confident(guesses[picture.id] for picture in pictures)


def rejecting(library):
    """For the tags with wrong guesses to spare: their other wrong and right ones, before and after three rejections."""
    before, wrong = confident(retrain(Evidence, library.pictures)), defaultdict(list)
    for at, (tags, truth) in enumerate(zip(before, library.truths, strict=True)):
        for tag in tags - truth:
            wrong[tag].append(at)
    chosen = {tag: found[:REJECTIONS] for tag, found in wrong.items() if len(found) >= 2 * REJECTIONS}
    pictures = [
        picture._replace(rejected=frozenset(tag for tag in chosen if picture.id in chosen[tag]))
        for picture in library.pictures
    ]
    for guessed in before, confident(retrain(Evidence, pictures)):
        others = [(tags & chosen.keys()) - picture.rejected for tags, picture in zip(guessed, pictures, strict=True)]
        yield sum(len(tags - truth) for tags, truth in zip(others, library.truths, strict=True))
        yield sum(len(tags & truth) for tags, truth in zip(others, library.truths, strict=True))


def main():
    options = parser(__doc__)
    options.add_argument("scenarios", nargs="*", default=SMALL_ENOUGH)
    args = options.parse_intermixed_args()
    scenarios = load(args.data, Described(args.data / "photos", args.describer), args.scenarios)
    print("| Scenario | Other wrong guesses | Right guesses |\n|---|---|---|")
    for name, libraries in scenarios.items():
        wrong, right, wrong_after, right_after = map(sum, zip(*map(rejecting, libraries), strict=True))
        if wrong:
            print(f"| {name} | {wrong} to {wrong_after} | {right} to {right_after} |")
    methods = {"Retrained": lambda pictures: confident(retrain(Evidence, pictures)), "One at a time": one_at_a_time}
    print()
    print_table({way: {name: score(each, methods[way]) for name, each in scenarios.items()} for way in methods})


if __name__ == "__main__":
    main()
