"""Making a form, a list or an agent's button, to put in a page's content. Nothing is saved here.

A table may be one that is only drafted, so that a page can be shown before it is built.
"""

from collections.abc import Mapping, Sequence

from builder.agents.models import Agent
from builder.agents.publishing.models import PUBLIC_TYPES
from builder.records.names import fold
from builder.records.schema import Field, Table, View
from sketch.connections import choosing
from sketch.connections.purposes import ENQUIRY, Purpose, purpose_of
from sketch.content import (
    MAX_COLUMNS,
    MAX_FORM_FIELDS,
    ChatButton,
    Content,
    Fixed,
    Form,
    FormField,
    ListColumn,
    Listing,
    Section,
)
from sketch.rendering.controls import autocomplete_of
from studio.errors import Invalid
from studio.text import quoted


def form_section(
    table: Table,
    fields: Sequence[Field] | None = None,
    *,
    title: str = "",
    button: str = "",
    thanks: str = "",
    purpose: Purpose | None = None,
    fixed: Mapping[Field, str] | None = None,
    link: Field | None = None,
) -> Section:
    """`fields` are by default the usual ones. They may be of the table that `link` leads to.

    `fixed` holds values that every record gets, and that no visitor sees.
    """
    chosen = choosing.usual_fields(table) if fields is None else list(dict.fromkeys(fields))
    link = link or choosing.contact_link(table)
    check_asked(table, link, chosen)
    purpose = purpose or purpose_of(table.name) or ENQUIRY
    given = {**_from_the_website(table), **(fixed or {})}
    form = Form(
        workspace=table.workspace_id,
        table=table.id,
        link=link.id if link else None,
        fields=[form_field(field, among=chosen) for field in chosen],
        fixed=[
            Fixed(field=field.id, value=value)
            for field, value in given.items()
            if field not in chosen
        ],
        button=button or purpose.button,
        thanks=thanks or purpose.thanks,
    )
    return Section(kind="form", title=title or purpose.title, form=form)


def form_field(field: Field, *, among: Sequence[Field] = ()) -> FormField:
    """A name is required, and so is the first way to reach them."""
    ways = [each for each in among if each.type in ("email", "phone")]
    needed = ways[:1] == [field] or autocomplete_of(field) in ("name", "given-name")
    return FormField(field=field.id, title=field.label, required=needed)


def check_asked(table: Table, link: Field | None, fields: Sequence[Field]) -> None:
    if not 1 <= len(fields) <= MAX_FORM_FIELDS:
        raise Invalid(f"A form asks for 1 to {MAX_FORM_FIELDS} fields, not {len(fields)}.")
    allowed = choosing.askable(table, link)
    for field in fields:
        if field not in allowed:
            raise Invalid(
                f"A form cannot ask for {quoted(field.label)}. "
                "Links, files and what is filled in automatically are for your team."
            )


def list_section(view: View, fields: Sequence[Field] | None = None, *, title: str = "") -> Section:
    chosen = choosing.usual_columns(view) if fields is None else list(dict.fromkeys(fields))
    check_shown(view, chosen)
    listing = Listing(
        workspace=view.table.workspace_id,
        table=view.table.id,
        view=view.id,
        columns=[ListColumn(field=field.id, title=field.label) for field in chosen],
    )
    return Section(kind="list", title=title or view.table.name, listing=listing)


def check_shown(view: View, fields: Sequence[Field]) -> None:
    if not 1 <= len(fields) <= MAX_COLUMNS:
        raise Invalid(f"A list shows 1 to {MAX_COLUMNS} columns, not {len(fields)}.")
    for field in fields:
        if field.table is not view.table or not choosing.can_show(field):
            raise Invalid(f"A list cannot show {quoted(field.label)}. Files stay private.")


def assistant_for(agent: Agent, *, button: str = "Chat with us") -> ChatButton:
    """It is on the page for as long as the agent is published."""
    if agent.type not in PUBLIC_TYPES:
        raise Invalid(f"{quoted(agent.name)} is not an agent that visitors can talk to.")
    return ChatButton(agent=agent.pk, button=button)


def place(content: Content, section: Section) -> None:
    """A form goes last but for the contact details, and a list above all such closing parts."""
    closing = {"contact"} if section.form else {"contact", "form", "faq", "hours"}
    at = len(content.sections)
    while at and content.sections[at - 1].kind in closing:
        at -= 1
    content.sections.insert(at, section)


def _from_the_website(table: Table) -> dict[Field, str]:
    sources = [f for f in table.fields if f.type == "select" and "source" in fold(f.name)]
    return {f: option for f in sources for option in f.options if fold(option) == "website"}
