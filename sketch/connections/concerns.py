"""What an author should know about a page's connections before visitors meet them."""

from collections.abc import Iterator
from dataclasses import dataclass

from builder.records import outside
from builder.records.schema import Table
from sketch.connections import looking
from sketch.content import Content, Form, FormField, ListColumn, Listing, Section
from studio.errors import Conflict
from studio.text import listed, quoted


@dataclass(frozen=True)
class Concern:
    section_id: str  # Empty for the agent.
    text: str
    is_fault: bool = False  # A page with a fault cannot be published.


def concerns_of(content: Content) -> list[Concern]:
    found = [concern for section in content.sections for concern in _of_section(section)]
    if content.assistant and not looking.public_agent(content.assistant):
        text = "The page’s agent is not published, so visitors get no chat button."
        found.append(Concern("", text))
    return found


def require_sound(content: Content) -> None:
    if faults := [concern.text for concern in concerns_of(content) if concern.is_fault]:
        raise Conflict(" ".join(faults), code="broken_connection")


def name_of(section: Section) -> str:
    return f"{section.kind} {quoted(section.title)}" if section.title else section.kind


def _of_section(section: Section) -> Iterator[Concern]:
    name = f"The {name_of(section)}"
    try:
        if section.form:
            yield from _of_form(section.id, section.form, name)
        elif section.listing:
            yield from _of_list(section.id, section.listing, name)
    except outside.Gone as gone:
        text = f"{name} does not work. {gone.message} Choose another, or remove the {section.kind}."
        yield Concern(section.id, text, is_fault=True)


def _of_form(id: str, form: Form, name: str) -> Iterator[Concern]:
    table = looking.table_of(form)
    fields = looking.asked_fields(form, table)
    place = f"{name} makes each visitor’s answers a record of {quoted(table.name)}."
    yield Concern(id, place + _left_empty(form, table))
    if lost := _lost(form.fields, {field.id for field in fields}):
        yield Concern(id, f"{name} can no longer ask for {lost}. Choose its fields again.", True)


def _of_list(id: str, listing: Listing, name: str) -> Iterator[Concern]:
    view = looking.view_of(listing)
    fields = looking.shown_fields(listing, view)
    yield Concern(
        id,
        f"{name} shows everyone {listed(quoted(field.label) for field in fields)} of the first "
        f"{looking.MAX_ROWS} records in the view {quoted(view.name)} of {quoted(view.table.name)}, "
        "as they change. Sample records are left out.",
    )
    if lost := _lost(listing.columns, {field.id for field in fields}):
        yield Concern(id, f"{name} can no longer show {lost}. Choose its columns again.", True)


def _lost(parts: list[FormField] | list[ListColumn], found: set[int]) -> str:
    return listed(quoted(part.title) for part in parts if part.field not in found)


def _left_empty(form: Form, table: Table) -> str:
    filled = {each.field for each in form.fields} | {each.field for each in form.fixed}
    filled |= {field.id for field in outside.starting_values(table)} | {table.title.id}
    link = looking.link_of(form, table)
    fields = [*table.fields, *(link.linked.fields if link else [])]
    empty = [f for f in fields if f.required and f is not link and f.id not in filled]
    if not empty:
        return ""
    labels = listed(quoted(field.label) for field in empty)
    return f" It does not ask for {labels}, which your team will have to fill in."
