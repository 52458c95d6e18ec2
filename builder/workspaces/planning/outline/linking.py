"""Proposes links where the author named tables and did not say how they fit together."""

from builder.workspaces.planning import asks
from builder.workspaces.planning.language.names import mentions
from builder.workspaces.planning.language.vocabulary import Words
from builder.workspaces.planning.outline import templates
from builder.workspaces.planning.wishes import WishedLink, WishedTable, Wishes
from builder.workspaces.sharing.examples import Example
from studio.engines.session import ModelSession

# What a record usually belongs to, by role. The first role of each group that the plan has is used.
USUAL_PARENTS = {
    "customer": [["organisation"]],
    "activity": [["customer", "organisation", "partner"], ["thing"], ["worker"]],
    "paperwork": [["activity", "thing", "customer", "organisation", "worker"]],
    "payment": [["paperwork", "activity", "customer"]],
}
ENGLISH = Words("en")
MOST_ASKED = 10


def complete_links(
    model: ModelSession,
    wishes: Wishes,
    examples: list[Example],
    business: str,
    only: list[WishedTable] | None = None,
) -> None:
    """Link the tables that stand alone. The model does not guess beside stated links."""
    stated = bool(wishes.links)
    loose = [table for table in _alone(wishes) if not only or table in only]
    unwanted = any(ENGLISH.find(name, "link") for name in wishes.ruled_out)
    if len(wishes.tables) < 2 or not loose or unwanted:
        return
    for example in examples[:1]:
        _from_template(wishes, loose, example)
    _from_names(wishes, loose)
    _from_roles(wishes, loose)
    left = [t for t in _alone(wishes) if t in loose and not (stated and t.listed)]
    _from_model(model, wishes, left[:MOST_ASKED], business)


def _linked(wishes: Wishes) -> set[str]:
    picked = {
        name
        for table in wishes.tables
        if table.source and table.example
        for field in table.example.fields
        for other in wishes.tables
        if other.example and other.example.name == field.source_object
        for name in (table.name, other.name)
    }
    return picked | {name for link in wishes.links for name in (link.source, link.target)}


def _alone(wishes: Wishes) -> list[WishedTable]:
    linked = _linked(wishes)
    return [table for table in wishes.tables if table.name not in linked]


def _add(
    wishes: Wishes, loose: list[WishedTable], source: str, target: str, *, many: bool = False
) -> None:
    wanted = any(table.name in (source, target) for table in loose)
    if wanted and source != target and not wishes.linked(source, target):
        wishes.links.append(WishedLink(source=source, target=target, many=many))


def _from_template(wishes: Wishes, loose: list[WishedTable], example: Example) -> None:
    pairs = (
        (templates.counterpart(table.name, example), table) for table in reversed(wishes.tables)
    )
    names = {theirs.name: ours.name for theirs, ours in pairs if theirs}
    for link in example.plan.relations:
        if {link.source_object, link.target_object} <= set(names):
            source, target = names[link.source_object], names[link.target_object]
            _add(wishes, loose, source, target, many=link.relation_type == "hasMany")


def _from_names(wishes: Wishes, loose: list[WishedTable]) -> None:
    """ "Order lines" belong to Orders."""
    for table in wishes.tables:
        for found in mentions(table.name, [name for name in wishes.names if name != table.name]):
            _add(wishes, loose, table.name, found.name)
            if table.role == "paperwork" and mentions(table.name, ["line", "item"]):
                for thing in [other for other in wishes.tables if other.role == "thing"][:1]:
                    _add(wishes, loose, table.name, thing.name)


def _from_roles(wishes: Wishes, loose: list[WishedTable]) -> None:
    for table in wishes.tables:
        has_parent = any(link.source == table.name for link in wishes.links)
        if has_parent and table.role != "activity":
            continue
        for roles in _usual_parents(table, wishes):
            parents = [other for role in roles for other in wishes.tables if other.role == role]
            for parent in parents[:1]:
                _add(wishes, loose, table.name, parent.name)


def _usual_parents(table: WishedTable, wishes: Wishes) -> list[list[str]]:
    if table.role != "thing":
        return USUAL_PARENTS.get(table.role or "", [])
    if any(ENGLISH.classify(name, "owning") for name in wishes.names):
        return [["customer"]]
    keeper = ENGLISH.classify(table.name, "kept_by")
    return [[keeper]] if keeper else []


def _from_model(
    model: ModelSession, wishes: Wishes, alone: list[WishedTable], business: str
) -> None:
    if not alone:
        return
    order = ENGLISH.section("roles")
    rank = {table.name: order.index(table.role or "thing") for table in wishes.tables}
    choices = {t.name: [name for name in wishes.names if name != t.name][:12] for t in alone}
    for name, other in asks.parents(model, business, choices).items():
        if other in rank:
            source, target = (name, other) if rank[name] >= rank[other] else (other, name)
            _add(wishes, alone, source, target)
