"""Putting forms, lists and an agent on a page by hand. Each change is a version like any other."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from builder.agents.models import Agent
from builder.records import outside, saved_views
from builder.records.schema import Field, Table
from sketch.connections import choosing, looking, sections
from sketch.content import Content, FormField, ListColumn, Section, SectionKind
from sketch.editing import editing
from sketch.models import Page
from studio.accounts.models import Member
from studio.errors import Conflict, Invalid, NotFound
from studio.text import quoted


@dataclass(frozen=True)
class Choice:
    """One field of a form, or one column of a list. None keeps what it has, or the usual."""

    field: int
    label: str | None = None
    required: bool | None = None


def add_section(page: Page, section: Section, *, actor: Member) -> Page:
    """For one that `sections` has made."""
    with editing(page, actor) as (page, content):
        sections.place(content, section)
    return page


def set_form(
    page: Page,
    *,
    workspace_id: UUID,
    table_id: int,
    actor: Member,
    choices: Sequence[Choice] | None = None,
    section_id: str = "",
    title: str | None = None,
    button: str | None = None,
    thanks: str | None = None,
) -> Page:
    """Add a form or, given its `section_id`, change one. Texts that are None stay as they are."""
    with editing(page, actor) as (page, content):
        table = _table(workspace_id, table_id)
        old = section_of(content, section_id, "form").form if section_id else None
        same = old if old and old.table == table.id else None
        if choices is None and same:
            choices = [Choice(field.id) for field in looking.asked_fields(same, table)]
        link = choosing.contact_link(table)
        link = (same and looking.link_of(same, table)) or link
        fields = _fields(table, choosing.askable(table, link), choices, "A form cannot ask for")
        section = _put(content, sections.form_section(table, fields, link=link), section_id)
        form = section.form
        assert form
        if old:
            form.id, form.button, form.thanks = old.id, old.button, old.thanks
        if same:
            kept = {asked.field: asked for asked in same.fields}
            form.fields = [kept.get(asked.field, asked) for asked in form.fields]
            form.fixed = same.fixed
        for asked, choice in zip(form.fields, choices or (), strict=False):
            asked.required = asked.required if choice.required is None else choice.required
        _label(content, form.fields, choices)
        _write(content, f"{section.id}.title", title)
        _write(content, f"{form.id}.button", button)
        _write(content, f"{form.id}.thanks", thanks)
    return page


def set_list(
    page: Page,
    *,
    workspace_id: UUID,
    table_id: int,
    actor: Member,
    view_id: int | None = None,
    choices: Sequence[Choice] | None = None,
    section_id: str = "",
    title: str | None = None,
) -> Page:
    """As `set_form`. With no view, it keeps the one that it has, or takes the table's first."""
    with editing(page, actor) as (page, content):
        table = _table(workspace_id, table_id)
        old = section_of(content, section_id, "list").listing if section_id else None
        same = old if old and old.table == table.id else None
        view = saved_views.access_view(table, view_id or (same.view if same else None))
        if choices is None and same:
            choices = [Choice(field.id) for field in looking.shown_fields(same, view)]
        showable = list(filter(choosing.can_show, table.fields))
        fields = _fields(table, showable, choices, "A list cannot show")
        section = _put(content, sections.list_section(view, fields), section_id)
        listing = section.listing
        assert listing
        kept = {column.field: column for column in same.columns} if same else {}
        listing.columns = [kept.get(column.field, column) for column in listing.columns]
        _label(content, listing.columns, choices)
        _write(content, f"{section.id}.title", title)
    return page


def remove_section(page: Page, section_id: str, kind: SectionKind, *, actor: Member) -> Page:
    with editing(page, actor) as (page, content):
        content.sections.remove(section_of(content, section_id, kind))
    return page


def set_agent(page: Page, agent_id: UUID, *, actor: Member, button: str | None = None) -> Page:
    with editing(page, actor) as (page, content):
        agent = Agent.objects.filter(pk=agent_id, organisation=actor.organisation_id).first()
        if agent is None:
            raise NotFound("There is no such agent.")
        before, content.assistant = content.assistant, sections.assistant_for(agent)
        if agent.published_id is None:
            raise Conflict(f"Publish {quoted(agent.name)} first.", code="not_published")
        if before:
            content.assistant.button = before.button
        _write(content, "assistant.button", button)
    return page


def remove_agent(page: Page, *, actor: Member) -> Page:
    with editing(page, actor) as (page, content):
        content.assistant = None
    return page


def section_of(content: Content, section_id: str, kind: SectionKind) -> Section:
    for section in content.sections:
        if (section.id, section.kind) == (section_id, kind):
            return section
    raise NotFound(f"That {kind} is no longer on the page.")


def _table(workspace_id: UUID, table_id: int) -> Table:
    try:
        return outside.find_table(workspace_id, table_id)
    except outside.Gone:
        raise NotFound("There is no such table.") from None


def _fields(
    table: Table, allowed: list[Field], choices: Sequence[Choice] | None, refusal: str
) -> list[Field] | None:
    if choices is None:
        return None
    known, fields = {field.id: field for field in table.schema.fields}, []
    for choice in choices:
        if (field := known.get(choice.field)) is None:
            raise Invalid(f"A chosen field is no longer in {quoted(table.name)}.")
        if field not in allowed:
            raise Invalid(f"{refusal} {quoted(field.label)}, which is for your team alone.")
        if field in fields:
            raise Invalid(f"{quoted(field.label)} is chosen twice.")
        fields.append(field)
    return fields


def _put(content: Content, new: Section, section_id: str) -> Section:
    """A section that is there already keeps its place and its words."""
    if not section_id:
        sections.place(content, new)
        return new
    section = section_of(content, section_id, new.kind)
    section.form, section.listing = new.form, new.listing
    return section


def _label(
    content: Content, parts: Sequence[FormField | ListColumn], choices: Sequence[Choice] | None
) -> None:
    for part, choice in zip(parts, choices or (), strict=False):
        _write(content, f"{part.id}.title", choice.label)


def _write(content: Content, address: str, text: str | None) -> None:
    if text is not None and text != content.texts()[address]:
        content.write(address, text, by_hand=True)
