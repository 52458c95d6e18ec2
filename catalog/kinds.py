"""The kinds of template. Each registers itself here; the catalog knows none of them by name."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Protocol

from rest_framework.serializers import Serializer

from catalog.models import Template
from studio.accounts.models import Member
from studio.errors import Invalid
from studio.text import quoted

JSON = dict[str, Any]


@dataclass(frozen=True)
class Passage:
    """A piece of text that says what a template is good for."""

    role: Literal["name", "summary", "audience", "problem", "part", "detail"]
    text: str


class Change(Protocol):
    @property
    def kind(self) -> str:
        """One of added, removed and changed."""

    @property
    def text(self) -> str: ...


class Kind(ABC):
    key: str
    label: str
    preview_template: str  # Draws `template` below an h1; all of it, if `reviewing`.
    stylesheets: Sequence[str] = ()  # The static files that the preview needs.
    favourites: Sequence[str] = ()  # The starters that come first until installs say otherwise.
    install_route: str  # The name of the page that installs a template; it takes the slug.
    install_serializer: type[Serializer]  # Reads an install's `creation_key` and options.
    plan_serializer: type[Any]  # Describes a plan in the API's schema.
    result_serializer: type[Serializer]  # Describes what an install answers.

    @abstractmethod
    def check(self, plan: JSON, guide: JSON) -> tuple[JSON, JSON]:
        """The plan and the guide as they will be stored. Refuses what cannot be installed."""

    @abstractmethod
    def parts(self, template: Template) -> list[str]:
        """The names of the main things in it, for its card."""

    @abstractmethod
    def size(self, template: Template) -> str:
        """How much it holds, such as "4 tables, 2 rules"."""

    @abstractmethod
    def passages(self, template: Template) -> Iterable[Passage]:
        """What it is found by, besides its name, category and description."""

    @abstractmethod
    def difference(self, old: Template, new: Template) -> Sequence[Change]:
        """What changed, in sentences."""

    @abstractmethod
    def install(self, template: Template, options: JSON, *, actor: Member) -> str:
        """Make it real, inside the caller's transaction. Returns the key of what was made."""

    @abstractmethod
    def result(self, key: str, *, actor: Member) -> JSON:
        """What an install made, as the API shows it."""

    def design_type(self, template: Template) -> str:
        """The type of design that it stands in for, and is switched off with."""
        return self.key

    def share_url(self, template: Template, *, actor: Member) -> str | None:
        """The page that shares its next version, if what it was made from is still there."""
        return None

    def starter_files(self) -> Iterable[Path]:
        """The template files that come with Sayso, each named for its slug."""
        return ()


_kinds: dict[str, Kind] = {}


def register(kind: Kind) -> None:
    _kinds[kind.key] = kind


def all_kinds() -> list[Kind]:
    return list(_kinds.values())


def kind_named(key: str) -> Kind:
    if key not in _kinds:
        raise Invalid(
            f"This version of Sayso has no templates of the kind {quoted(key)}. "
            f"It knows: {', '.join(_kinds)}."
        )
    return _kinds[key]
