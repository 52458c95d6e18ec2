"""Between JSON and the shapes, with refusals that say where the fault is."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from pydantic import ValidationError

from builder.agents.shapes.base import Shape
from studio.errors import Invalid
from studio.text import UNSTORABLE, quoted

S = TypeVar("S", bound=Shape)

MAX_PROBLEMS_SHOWN = 5


def parse(shape: type[S], sent: Any) -> S:
    try:
        return shape.model_validate(sent)
    except ValidationError as error:
        raise refusal([_in_words(each) for each in error.errors()]) from None


def stored(value: Shape) -> dict[str, Any]:
    """As JSON to save. It is read back first, since assigning to a field checks nothing."""
    content = parse(type(value), value.model_dump(warnings=False)).model_dump(mode="json")
    for text in texts_in(content):
        if found := UNSTORABLE.search(text):
            raise Invalid(
                f"{quoted(text)} holds a character that cannot be stored (U+{ord(found[0]):04X})."
            )
    return content


def texts_in(content: Any) -> Iterator[str]:
    if isinstance(content, str):
        yield content
    elif isinstance(content, dict | list):
        for inner in [*content, *content.values()] if isinstance(content, dict) else content:
            yield from texts_in(inner)


def refusal(problems: Sequence[str]) -> Invalid:
    unshown = len(problems) - MAX_PROBLEMS_SHOWN
    more = f" And {unshown} more." if unshown > 0 else ""
    return Invalid(" ".join(problems[:MAX_PROBLEMS_SHOWN]) + more, details=list(problems[:100]))


def _in_words(error: Any) -> str:
    path = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in error["loc"])
    where = quoted(path.lstrip(".")) if path else "What was sent"
    if error["type"] == "extra_forbidden":
        return f"{where} is not a known setting."
    if error["type"] == "missing":
        return f"{where} is required."
    found = "" if isinstance(error["input"], dict | list) else f", not {quoted(error['input'])}"
    return f"{where}: {UNSTORABLE.sub('?', error['msg'])}{found}."
