"""The parts of a draft that a form edits at one time."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from builder.agents.editor.forms import capabilities, work
from builder.agents.editor.forms.nesting import Group
from builder.agents.editor.words import as_key, spelled_out
from builder.agents.shapes.base import Shape
from builder.agents.shapes.capabilities import Capabilities
from builder.agents.shapes.config import Config
from studio.text import numbered

Content = dict[str, Any]


class Part(ABC):
    shape: type[Shape]

    @abstractmethod
    def layout(self, config: Config) -> Group: ...

    @abstractmethod
    def pick(self, content: Content) -> Content | None:
        """This part of a draft, if the draft has it."""

    @abstractmethod
    def put(self, content: Content, values: Content) -> Content: ...

    @abstractmethod
    def note(self, values: Content) -> str:
        """What the history calls a save of it."""


class Instructions(Part):
    shape = Config
    names = ("type", "name", "prompt", "rules", "facts")

    def layout(self, config: Config) -> Group:
        return work.instructions(config)

    def pick(self, content: Content) -> Content:
        return {name: content[name] for name in self.names}

    def put(self, content: Content, values: Content) -> Content:
        return content | self.pick(values)

    def note(self, values: Content) -> str:
        return "Edited the instructions"


class Settings(Part):
    shape = Capabilities

    def layout(self, config: Config) -> Group:
        return capabilities.capabilities(config)

    def pick(self, content: Content) -> Content:
        return dict(content["capabilities"])

    def put(self, content: Content, values: Content) -> Content:
        return content | {"capabilities": values}

    def note(self, values: Content) -> str:
        return "Edited the capabilities"


@dataclass
class Item(Part):
    """One of a draft's procedures, specialists, nodes or tools. With no key, a new one."""

    listed_in: str
    noun: str
    shape: type[Shape]
    form: Callable[[Config], Group]
    start: Content
    tab: str = "agent-procedures"
    key_name: str = "key"
    key: str = ""

    def layout(self, config: Config) -> Group:
        return self.form(config)

    def pick(self, content: Content) -> Content | None:
        return next((each for each in content[self.listed_in] if self._is(each)), None)

    def put(self, content: Content, values: Content) -> Content:
        items = [values if self._is(each) else each for each in content[self.listed_in]]
        if self.pick(content) is None:
            items.append(values if self.key else self._keyed(values, items))
        return content | {self.listed_in: items}

    def remove(self, content: Content) -> Content:
        kept = [each for each in content[self.listed_in] if not self._is(each)]
        return content | {self.listed_in: kept}

    def move_up(self, content: Content) -> Content:
        items = list(content[self.listed_in])
        place = next(number for number, each in enumerate(items) if self._is(each))
        items.insert(max(place - 1, 0), items.pop(place))
        return content | {self.listed_in: items}

    def title(self, values: Content) -> str:
        name = str(values.get("name") or values.get("text"))[:100]
        return spelled_out(name) if self.key_name == "name" else name

    def note(self, values: Content) -> str:
        return f"{'Edited' if self.key else 'Added'} the {self.noun} “{self.title(values)}”"

    def _is(self, item: Content) -> bool:
        return bool(item[self.key_name] == self.key)

    def _keyed(self, values: Content, others: list[Content]) -> Content:
        if self.key_name != "key":
            return values
        stem = as_key(self.title(values)).lstrip("0123456789_") or self.noun
        taken = {each["key"] for each in others}
        return values | {"key": next(key for key in numbered(stem, "_") if key not in taken)}
