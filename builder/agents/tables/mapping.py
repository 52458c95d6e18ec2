"""Which fields a designed tool's inputs belong in. Code decides, by type and by name."""

import re
from collections.abc import Iterable, Sequence

from builder.agents.planning.designing.parameters import detail_kind
from builder.agents.planning.language import cues
from builder.agents.planning.language.meaning import spoken, stems
from builder.agents.shapes.tables import (
    RECORD_NUMBER,
    FixedValue,
    Owner,
    TableConnection,
    ToolColumn,
)
from builder.agents.shapes.tools import Parameter, ToolContract
from builder.agents.tables import columns, owners
from builder.records.defaults import status_field
from builder.records.schema import Field, Table

MOST_SHOWN = 4
# Fields that the team keeps for itself are never proposed as something to tell a customer.
INTERNAL = re.compile(r"cost|margin|profit|internal|supplier|wholesale|commission|note", re.I)
BOOKKEEPING = re.compile(r"creat|receiv|updat|birth|follow|last|clos|join|since", re.IGNORECASE)
FOR_THE_PUBLIC = re.compile(r"price|rate|fee|duration|minutes|descr|availab|date|start", re.I)
PERSONS_NAME = re.compile(r"((full|customer|contact|client|caller|guest|lead) )?name", re.I)


def creating(tool: ToolContract, table: Table) -> TableConnection | None:
    """None unless every input has a place, so that nothing a customer says is dropped."""
    owner = owner_in(table)
    link = columns.chosen_field(table, owner.link) if owner and owner.link else None
    write, contact, left = [], [], []
    free = _writable(table)
    theirs = _writable(link.linked) if link else []
    for parameter in tool.parameters:
        about_them = parameter.type in ("email", "phone") or _is_a_name(parameter)
        if about_them and (field := _take(parameter, theirs)):
            contact.append(ToolColumn(field=field.id, name=parameter.name))
        elif field := _take(parameter, free):
            write.append(ToolColumn(field=field.id, name=parameter.name))
        else:
            left.append(parameter)
    write, left = _pair_times(table, write, left)
    notes = next((field for field in _writable(table) if field.type == "long_text"), None)
    if len(left) == 1 and left[0].type == "text" and notes is None and table.title in free:
        notes = table.title
    if left and notes is None:
        return None
    write += [ToolColumn(field=notes.id, name=each.name) for each in left if notes]
    if not (write or contact):
        return None
    untitled = table.title.id not in [column.field for column in write]
    return _connection(
        table,
        action="create",
        owner=owner,
        write=write,
        contact=contact,
        fixed=[FixedValue(field=table.title.id, value=_title(tool))] if untitled else [],
        show=[ToolColumn(field=each.id) for each in table.fields if each.type == "serial_number"][
            :1
        ],
    )


def finding_own(tool: ToolContract, table: Table) -> TableConnection | None:
    if (owner := owner_in(table)) is None:
        return None
    dates = [field for field in table.fields if _is_a_moment(field)]
    shown = [table.title, status_field(table), *dates[:1]]
    show = [ToolColumn(field=_reference_in(table)), *(ToolColumn(field=f.id) for f in shown if f)]
    return _connection(table, action="find", owner=owner, match=_picking(tool, table), show=show)


def finding_public(table: Table, asked_by: str | None = None) -> TableConnection | None:
    if columns.is_personal(table):
        return None
    told = [
        field
        for field in table.fields
        if FOR_THE_PUBLIC.search(field.label) and not INTERNAL.search(field.label)
        if field.type != "file" and field is not table.title and not field.target
    ]
    return _connection(
        table,
        action="find",
        whose="public",
        match=[ToolColumn(field=table.title.id, name=asked_by)],
        show=[ToolColumn(field=field.id) for field in [table.title, *told][:MOST_SHOWN]],
    )


def cancelling(tool: ToolContract, table: Table) -> TableConnection | None:
    status = status_field(table)
    options = [each for each in status.options if cues.has(each, "cancel")] if status else []
    if not (status and options):
        return None
    return _updating(tool, table, [FixedValue(field=status.id, value=options[0])])


def changing(tool: ToolContract, table: Table) -> TableConnection | None:
    return _updating(tool, table, [])


def owner_in(table: Table) -> Owner | None:
    """By email. Which text holds a customer's id, only the author knows."""
    fields = {field.id: field for field in table.schema.fields}
    ways = [way for way in owners.ways_to_own(table) if fields[way.field].type == "email"]
    return next((w for w in ways if w.link is None or fields[w.field].table.is_contact), None)


def _updating(tool: ToolContract, table: Table, fixed: list[FixedValue]) -> TableConnection | None:
    if (owner := owner_in(table)) is None:
        return None
    match = _picking(tool, table)
    free = [field for field in _writable(table) if field.id not in (owner.field, owner.link)]
    write, left = [], []
    for parameter in tool.parameters:
        if parameter.name in [column.name for column in match]:
            continue
        # What a customer says must not replace the notes that the team has made.
        if field := _take(parameter, [each for each in free if each.type != "long_text"]):
            free.remove(field)
            write.append(ToolColumn(field=field.id, name=parameter.name))
        else:
            left.append(parameter)
    write, left = _pair_times(table, write, left)
    if left or not (write or fixed):
        return None
    return _connection(table, action="update", owner=owner, match=match, write=write, fixed=fixed)


def _connection(table: Table, **settings: object) -> TableConnection:
    place = {"workspace": table.workspace_id, "table": table.id}
    return TableConnection.model_validate(place | settings)


def _picking(tool: ToolContract, table: Table) -> list[ToolColumn]:
    names = [each.name for each in tool.parameters if each.type == "reference"]
    return [ToolColumn(field=_reference_in(table), name=name) for name in names[:1]]


def _reference_in(table: Table) -> int:
    if cues.has(table.title.label, "reference"):
        return table.title.id
    return next((f.id for f in table.fields if f.type == "serial_number"), RECORD_NUMBER)


def _writable(table: Table) -> list[Field]:
    usable = [f for f in table.fields if columns.can_be_input(f, written=True) and not f.messaging]
    usable = [
        field for field in usable if not field.target or columns.titles_to_choose(field.target)
    ]
    return [field for field in usable if field is not status_field(table)]


def _take(parameter: Parameter, free: list[Field]) -> Field | None:
    """The field for this input, which is then no longer free."""
    field = next(iter(_candidates(parameter, free)), None)
    if field:
        free.remove(field)
    return field


def _candidates(parameter: Parameter, free: Sequence[Field]) -> Iterable[Field]:
    if _is_a_name(parameter):
        texts = [field for field in free if field.type == "text"]
        named = [field for field in texts if PERSONS_NAME.fullmatch(field.label)]
        return named or [f for f in texts if f is f.table.title and f.table.is_contact]
    typed = [field for field in free if columns.TYPES.get(field.type) == parameter.type]
    words = stems(spoken(parameter.name)) - stems("number")
    suitable = free if parameter.type in ("text", "time") else typed
    alike = [field for field in suitable if words and words <= stems(field.label)]
    if parameter.type == "date":
        return [field for field in [*alike, *typed] if _is_a_moment(field)]
    if parameter.type == "time":
        return [field for field in alike if field.type == "text"]
    return alike or (typed if parameter.type in ("email", "phone") else [])


def _pair_times(
    table: Table, write: list[ToolColumn], left: list[Parameter]
) -> tuple[list[ToolColumn], list[Parameter]]:
    moments = [c for c in write if columns.chosen_field(table, c.field).type == "datetime"]
    times = [parameter for parameter in left if parameter.type == "time"]
    paired = [ToolColumn(field=c.field, name=t.name) for c, t in zip(moments, times, strict=False)]
    return [*write, *paired], [each for each in left if each not in times[: len(paired)]]


def _is_a_moment(field: Field) -> bool:
    return field.type in ("date", "datetime") and not BOOKKEEPING.search(field.label)


def _is_a_name(parameter: Parameter) -> bool:
    return parameter.type == "text" and bool(PERSONS_NAME.fullmatch(spoken(parameter.name)))


def _title(tool: ToolContract) -> str:
    """So that a card on the board says who it is from, and about what."""
    asked = [each for each in tool.parameters if each.required]
    names = [each for each in asked if _is_a_name(each)]
    accounts = [each for each in asked if detail_kind(each.name) == "free_text"]
    parts = [f"{{{each.name}}}" for each in [*names[:1], *accounts[:1]]]
    return ": ".join(parts) or spoken(tool.name).capitalize()
