"""What changed between two drafts, or between two overviews."""

from dataclasses import dataclass
from typing import Any, Literal

from builder.agents.parts import KEYED, WORDED, Parts, differing, parts_of
from builder.agents.shapes.base import Shape
from builder.agents.shapes.config import Config
from builder.agents.shapes.overview import Overview
from builder.agents.tables.fitting import refitted
from builder.agents.wording import PARTS, detail_name, in_words, label_of
from studio.text import listed, quoted

LONGEST_QUOTE = 300


@dataclass(frozen=True)
class Change:
    kind: Literal["added", "removed", "changed"]
    label: str
    before: str  # In full. Of a part that has details, only those that changed.
    after: str
    sentence: str


def differences(before: Config | Overview, after: Config | Overview) -> list[Change]:
    old = parts_of(before)
    new = parts_of(after, like=old)
    for name, was in old["tools"].items():
        # What a tool only took over from its table is not the author's change.
        if (now := new["tools"].get(name)) is not None and was != now:
            old["tools"][name], new["tools"][name] = refitted(was), refitted(now)
    return [change_of(*each) for each in differing(old, new)] + _reorderings(old, new)


def change_of(field: str, key: str, was: Any, now: Any) -> Change:
    label = label_of(field, key, now or was)
    if was is None or was in ("", []):
        return _change("added", label, "", in_words(now), _quoting(now))
    if now is None or now in ("", []):
        return _change("removed", label, in_words(was), "", _quoting(was))
    if isinstance(was, Shape):
        details = [name for name, value in now if value != getattr(was, name)]
        ending = f": {listed(map(detail_name, details))}"
        return _change("changed", label, in_words(was, details), in_words(now, details), ending)
    ending = (
        ""
        if field == "knowledge"
        else f" from{_quoting(in_words(was))} to{_quoting(in_words(now))}"
    )
    return _change("changed", label, in_words(was), in_words(now), ending)


def _change(kind: Any, label: str, before: str, after: str, ending: str) -> Change:
    sentence = f"{kind.capitalize()} {label}{ending}"
    stop = "" if sentence.endswith((".”", "?”", "!”")) else "."
    title = label.removeprefix("the ")
    return Change(kind, title[0].upper() + title[1:], before, after, sentence + stop)


def _quoting(value: Any) -> str:
    return f" {quoted(value, LONGEST_QUOTE)}" if isinstance(value, str) else ""


def _reorderings(old: Parts, new: Parts) -> list[Change]:
    return [
        _change("changed", f"the order of the {PARTS[field]}s", "", "", "")
        for field in (*KEYED, *WORDED)
        if field in new
        and [key for key in old[field] if key in new[field]]
        != [key for key in new[field] if key in old[field]]
    ]
