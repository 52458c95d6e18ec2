"""What the sidebar holds. Apps add to it as they load, so the studio need not know them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from studio.pages import MemberRequest

SectionContext = Callable[[MemberRequest], dict[str, Any]]


@dataclass(frozen=True)
class Link:
    label: str
    url_name: str
    icon: str
    order: int


@dataclass(frozen=True)
class Section:
    template: str
    context: SectionContext
    order: int


_links: dict[str, Link] = {}
_sections: dict[str, Section] = {}


def add_link(label: str, *, url_name: str, icon: str, order: int = 50) -> None:
    """Add a link below Home."""
    _links[url_name] = Link(label, url_name, icon, order)


def add_section(template: str, *, context: SectionContext, order: int = 50) -> None:
    """Add a template below the links. It is drawn for members only."""
    _sections[template] = Section(template, context, order)


def links() -> list[Link]:
    return sorted(_links.values(), key=lambda link: link.order)


def sections() -> list[Section]:
    return sorted(_sections.values(), key=lambda section: section.order)
