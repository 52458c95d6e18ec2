from builder.records.fields.base import is_blank
from builder.records.plan import Plan, SampleValue
from builder.workspaces.card.edits.repairs import drop_cells
from builder.workspaces.card.edits.revision import Edited, Revision
from studio.errors import Invalid


def save_row(
    plan: Plan, table_place: int, place: int | None, values: dict[str, SampleValue]
) -> Edited:
    """Set these cells, by column name, and leave the rest of the row as it is."""
    revision = Revision(plan)
    rows = revision.plan.objects[table_place].sample_rows
    if place is None:
        if all(is_blank(value) or value is False for value in values.values()):
            raise Invalid("Fill in at least one value.")
        place = len(rows)
        rows.append({})
    for name, value in values.items():
        drop_cells([rows[place]], name)
        if not is_blank(value):
            rows[place][name] = value
    path = ("objects", table_place, "sample_rows", place)
    return revision.finish({(*path, name): name for name in values})


def remove_row(plan: Plan, table_place: int, place: int) -> Edited:
    revision = Revision(plan)
    del revision.plan.objects[table_place].sample_rows[place]
    return revision.finish()
