from builder.records.names import find
from builder.records.plan import Plan, PlanObject, PlanRelation
from builder.workspaces.card.edits.naming import is_free, relabel
from builder.workspaces.card.edits.repairs import drop_cells
from builder.workspaces.card.edits.revision import Edited, Revision, blaming
from builder.workspaces.card.references import same
from studio.errors import Invalid
from studio.text import counted, quoted


def save_link(
    plan: Plan, place: int | None, *, source: str, target: str, kind: str, label: str = ""
) -> Edited:
    """Without a label, the link is called after the table that it leads to."""
    revision = Revision(plan)
    links = revision.plan.relations
    start, end = _table(revision.plan, "source", source), _table(revision.plan, "target", target)
    if place is None:
        place = len(links)
        links.append(PlanRelation(name="", source_object=start.name, target_object=end.name))
    link = links[place]
    if not same(link.source_object, start.name):
        _drop_samples(revision, link)
        link.name = link.label = ""
    link.source_object, link.target_object, link.relation_type = start.name, end.name, kind
    with blaming("label"):
        if not label.strip() and not is_free(revision.plan, start, link, end.name):
            raise Invalid(
                f"{start.name} already has a field or link called {quoted(end.name)}. "
                "Give this link a name of its own."
            )
        relabel(revision.plan, start, link, label.strip() or end.name)
    return revision.finish({("relations", place): "label"})


def remove_link(plan: Plan, place: int) -> Edited:
    revision = Revision(plan)
    _drop_samples(revision, revision.plan.relations.pop(place))
    return revision.finish()


def _table(plan: Plan, input_name: str, name: str) -> PlanObject:
    with blaming(input_name):
        if table := find(plan.objects, name):
            return table
        raise Invalid(f"There is no table {quoted(name)}." if name else "Choose a table.")


def _drop_samples(revision: Revision, link: PlanRelation) -> None:
    table = find(revision.plan.objects, link.source_object)
    if table and (rows := drop_cells(table.sample_rows, link.name)):
        lost = counted(rows, "sample row")
        revision.effects.append(f"{lost} of {table.name} will lose this link.")
