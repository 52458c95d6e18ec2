"""Controls read a posted form into plain data, and draw plain data as a form.

Unlike Django's form sets they nest to any depth, as a tool's scenarios do. They refuse nothing, so
whatever was typed can be drawn again beside the reason why it was not saved.
"""

from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, ClassVar

from django.http import QueryDict

from builder.agents.editor.words import as_key

Options = Sequence[tuple[Any, str]]


def below(path: str, name: object) -> str:
    return ".".join(part for part in (path, str(name)) if part)


@dataclass
class Control:
    name: str
    label: str = ""
    _: KW_ONLY
    help: str = ""
    shown_for: Sequence[str] = ()  # Left out unless its group's switch has one of these values.
    template: ClassVar[str]

    def read(self, form: QueryDict, path: str) -> Any:
        raise NotImplementedError

    def applies_to(self, chosen: str | None) -> bool:
        return not self.shown_for or chosen in self.shown_for

    def bind(self, value: Any, path: str) -> "Bound":
        return Bound(self, path, value)


@dataclass
class Bound:
    control: Control
    path: str
    value: Any
    children: list["Bound"] = field(default_factory=list)
    blank: "Bound | None" = None  # What a new row starts as.
    error: str = ""
    applies: bool = True

    @property
    def template(self) -> str:
        return f"agents/controls/{self.control.template}.html"

    @property
    def switch(self) -> str:
        return below(self.path, getattr(self.control, "switch", ""))

    @property
    def strays(self) -> list[Any]:
        """Choices that it holds but no longer offers. They must not change unseen."""
        offered = [None, *(value for value, _ in getattr(self.control, "options", ()))]
        held = self.value if isinstance(self.value, list) else [self.value]
        return [value for value in held if value not in offered]

    def walk(self) -> Iterator["Bound"]:
        """Itself, and all within it that apply."""
        yield self
        for child in self.children:
            if child.applies:
                yield from child.walk()


@dataclass
class Text(Control):
    rows: int = 0
    placeholder: str = ""
    suggestions: Options = ()
    required: bool = False
    empty: str | None = ""
    template = "text"

    def read(self, form: QueryDict, path: str) -> Any:
        return form.get(path, "").replace("\r\n", "\n").replace("\0", "").strip() or self.empty


class Name(Text):
    """A name that tools and steps refer to. "Order number" is taken as `order_number`."""

    def read(self, form: QueryDict, path: str) -> Any:
        typed = super().read(form, path)
        return as_key(typed) or typed


@dataclass
class Lines(Text):
    """A list of short texts, one to a line."""

    rows: int = 2

    def read(self, form: QueryDict, path: str) -> Any:
        lines = map(str.strip, super().read(form, path).split("\n"))
        return [line for line in lines if line]

    def bind(self, value: Any, path: str) -> Bound:
        return super().bind("\n".join(value or []), path)


class Names(Lines):
    def read(self, form: QueryDict, path: str) -> Any:
        return [as_key(line) or line for line in super().read(form, path)]


class Check(Control):
    template = "check"

    def read(self, form: QueryDict, path: str) -> Any:
        return path in form


@dataclass
class Select(Control):
    options: Options = ()
    template = "select"

    def read(self, form: QueryDict, path: str) -> Any:
        sent = form.get(path, "")
        return next((value for value, _ in self.options if str(value) == sent), sent or None)


@dataclass
class Checks(Control):
    options: Options = ()
    template = "checks"

    def read(self, form: QueryDict, path: str) -> Any:
        return form.getlist(path)
