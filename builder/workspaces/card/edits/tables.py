from builder.records.limits import MAX_DESCRIPTION
from builder.records.names import clean_name, find, fold
from builder.records.plan import Plan, PlanObject
from builder.workspaces.card.edits.naming import is_free, relabel
from builder.workspaces.card.edits.revision import Edited, Revision, blaming
from builder.workspaces.card.references import columns_of, repoint_tables, same, target_of
from builder.workspaces.card.words import label_of
from studio.errors import Invalid
from studio.text import clean_text, counted, listed, quoted


def save_workspace(plan: Plan, *, name: str, description: str) -> Edited:
    revision = Revision(plan)
    with blaming("name"):
        revision.plan.template_name = clean_name(name, what="The name")
    revision.plan.description = _description(description)
    return revision.finish()


def save_table(
    plan: Plan, place: int | None, *, name: str, description: str = "", is_contact: bool = False
) -> Edited:
    revision = Revision(plan)
    tables = revision.plan.objects
    table = PlanObject(name="") if place is None else tables[place]
    with blaming("name"):
        name = clean_name(name, what="The name")
        if find([other for other in tables if other is not table], name):
            raise Invalid(f"There is already a table called {quoted(name)}.")
    if place is None:
        table.name = name
        tables.append(table)
    elif name != table.name:
        _rename(revision.plan, table, name)
    table.description, table.is_contact = _description(description), is_contact
    return revision.finish()


def remove_table(plan: Plan, place: int) -> Edited:
    revision = Revision(plan)
    if len(plan.objects) == 1:
        raise Invalid("A workspace needs at least one table. Add another one first.")
    table = revision.plan.objects.pop(place)
    contents = {"field": len(table.fields), "sample row": len(table.sample_rows)}
    if held := [counted(number, thing) for thing, number in contents.items() if number]:
        revision.effects.append(f"Its {listed(held)} will go with it.")
    return revision.finish()


def _description(text: str) -> str:
    with blaming("description"):
        return clean_text(text, what="The description", limit=MAX_DESCRIPTION, required=False)


def _rename(plan: Plan, table: PlanObject, name: str) -> None:
    """Links that are called after the table take its new name too."""
    old = table.name
    repoint_tables(plan, {fold(old): name})
    table.name = name
    for other in plan.objects:
        for column in columns_of(plan, other):
            follows = same(target_of(column), name) and same(label_of(column), old)
            if follows and is_free(plan, other, column, name):
                relabel(plan, other, column, name)
