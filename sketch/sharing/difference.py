"""What changed between two versions of a page template, in full, for a reviewer."""

from collections.abc import Iterator
from dataclasses import dataclass

from sketch.content import MAX_PARAGRAPH, Content
from sketch.look.style import Colour
from sketch.sharing.plans import PagePlan
from studio.text import quoted


@dataclass(frozen=True)
class Change:
    kind: str
    text: str


def plan_difference(old: PagePlan, new: PagePlan) -> list[Change]:
    return [*_words(old.content, new.content), *_look(old, new)]


def _words(old: Content, new: Content) -> Iterator[Change]:
    before, after = old.texts(), new.texts()
    for address in after | before:
        was, now = before.get(address, ""), after.get(address, "")
        if was and now and was != now:
            yield Change("changed", f"Changed {_whole(was)} to {_whole(now)}")
        elif now and not was:
            yield Change("added", f"Added {_whole(now)}")
        elif was and not now:
            yield Change("removed", f"Removed {_whole(was)}")
    if [each for each in before if each in after] != [each for each in after if each in before]:
        yield Change("changed", "Changed the order")


def _look(old: PagePlan, new: PagePlan) -> Iterator[Change]:
    for (name, was), (_, now) in zip(old.style, new.style, strict=True):
        if was != now:
            what = name.replace("_", " ")
            yield Change("changed", f"Changed the {what} from {_named(was)} to {_named(now)}")


def _whole(text: str) -> str:
    return quoted(text, MAX_PARAGRAPH)


def _named(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, Colour):
        return value.hex
    return "automatic" if value is None else str(value)
