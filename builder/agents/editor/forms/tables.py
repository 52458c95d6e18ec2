"""The controls that choose a table and its fields. Choosing draws the form again, to suit."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from django.db.models.functions import Lower
from django.http import QueryDict

from builder.agents.editor.forms.controls import (
    Bound,
    Check,
    Checks,
    Control,
    Options,
    Select,
    Text,
    below,
)
from builder.agents.editor.forms.nesting import Group, Rows, columns
from builder.agents.shapes.tables import RECORD_NUMBER
from builder.agents.tables import owners
from builder.agents.tables.columns import RECORD_NUMBER_LABEL, can_be_input, is_personal
from builder.agents.tables.describing import owner_in_words
from builder.records import outside
from builder.records.models import StoredTable
from builder.records.schema import Field, Table

Values = dict[str, Any]

ACTIONS = [("find", "Find records"), ("create", "Add a record"), ("update", "Change a record")]
GROUPS = ("match", "write", "contact", "show")
WHOSE = {
    "own": "The verified customer's own",
    "public": "Any: this is public, like a price list",
    "all": "Any: for a background agent only",
}
INPUTS_HELP = "Each becomes an input when you save. Its type and choices follow the field."


@dataclass
class Redrawn(Control):
    """Controls that depend on the chosen table. Subclasses translate to and from the shape."""

    template = "redrawn"

    def layout(self, table: Table | None, shown: Values) -> list[Control]:
        raise NotImplementedError

    def to_form(self, value: Values) -> Values:
        return value

    def to_shape(self, shown: Values) -> Values:
        return shown

    def read(self, form: QueryDict, path: str) -> Any:
        chosen = {
            n: form.get(below(path, n), "") for n in ("workspace", "action", "whose", "owner")
        }
        workspace, _, number = chosen["workspace"].partition("/")
        place = {"workspace": workspace or None, "table": _whole(number)}
        table = _table(place)
        shown = Group("", "", self.layout(table, chosen)).read(form, path)
        return self.to_shape(_within(table, shown)) | place

    def bind(self, value: Any, path: str) -> Bound:
        value = value or {}
        place = value.get("workspace") and f"{value['workspace']}/{value['table']}"
        shown = self.to_form(value) | {"workspace": place}
        inner = Group("", "", self.layout(_table(value), shown)).bind(shown, path)
        return Bound(self, path, value, inner.children)


@dataclass
class OnTable(Redrawn):
    """A tool's connection."""

    name: str = field(default="", init=False)

    def layout(self, table: Table | None, shown: Values) -> list[Control]:
        first = columns(_table_choice(), Select("action", "What it may do", ACTIONS))
        if table is None:
            return [first]
        action = shown["action"] or "find"
        return [
            first,
            *_whose(table, action, shown),
            *_inputs(table, action, shown),
            Checks("show", "It tells the customer", _offer(table.fields, shown, "show", _can_show)),
            Text(
                "says",
                "In these words",
                rows=1,
                placeholder="Left empty, it lists those fields.",
                help="Name an input, or a field that it tells, in braces: “It is now {status}.”",
            ),
        ]

    def to_form(self, value: Values) -> Values:
        owner = value.get("owner")
        return {
            "action": value.get("action") or "find",
            "whose": value.get("whose") or "own",
            "owner": owner and f"{owner.get('link') or ''}/{owner['field']}",
            "says": value.get("message", ""),
            "fixed": value.get("fixed"),
            **{group: _ticked(value.get(group) or []) for group in GROUPS},
        }

    def to_shape(self, shown: Values) -> Values:
        link, _, holder = (shown.get("owner") or "").partition("/")
        return {
            "action": shown["action"] or "find",
            "whose": shown.get("whose") or "own",
            "owner": {"field": _whole(holder), "link": _whole(link) or None} if holder else None,
            "message": shown.get("says", ""),
            "fixed": shown.get("fixed", []),
            **{group: _columns(shown.get(group, [])) for group in GROUPS},
        }


class OnEvent(Redrawn):
    """What starts a background agent."""

    def layout(self, table: Table | None, shown: Values) -> list[Control]:
        if table is None:
            return [_table_choice(), Check("created", "A record is added")]
        watched = [(str(each.id), each.label) for each in table.fields]
        return [
            _table_choice(),
            Check("created", "A record is added"),
            Check("updated", "A record is changed"),
            Checks("fields", "Count a change only to", watched, help="With none ticked, to any."),
        ]

    def to_form(self, value: Values) -> Values:
        return {"created": True} | value | {"fields": list(map(str, value.get("fields", [])))}


def _table_choice() -> Select:
    stored = StoredTable.objects.filter(removed_at=None, workspace__hidden=False)
    rows = stored.order_by(Lower("workspace__name"), "workspace", "position", "pk").values_list(
        "workspace", "pk", "workspace__name", "name"
    )
    options = [(f"{workspace}/{id}", f"{folder} / {name}") for workspace, id, folder, name in rows]
    help = "" if options else "You have no workspace yet. Make one from Home."
    return Select("workspace", "Workspace and table", [(None, "Choose one"), *options], help=help)


def _table(place: Values) -> Table | None:
    if place.get("workspace"):
        with suppress(outside.Gone):
            return outside.find_table(place["workspace"], place["table"])
    return None


def _whose(table: Table, action: str, shown: Values) -> Iterable[Control]:
    if action != "create":
        may_be_public = action == "find" and not is_personal(table)
        reaches = [(key, label) for key, label in WHOSE.items() if key != "public" or may_be_public]
        yield Select("whose", "Whose records", reaches)
    if action == "create" or shown["whose"] not in ("public", "all"):
        ways = owners.ways_to_own(table)
        options = [(f"{way.link or ''}/{way.field}", owner_in_words(table, way)) for way in ways]
        yield Select(
            "owner",
            "A record is theirs by the",
            [(None, "Nothing: it is nobody's" if action == "create" else "Choose one"), *options],
            help="It must hold what they proved: a passkey's email, or the id in a signed token.",
        )


def _inputs(table: Table, action: str, shown: Values) -> Iterable[Control]:
    if action != "create":
        offered = _offer(table.fields, shown, "match", lambda f: can_be_input(f, written=False))
        yield Checks("match", "It picks records by", offered, help=INPUTS_HELP)
    if action == "find":
        return
    link = _whole((shown["owner"] or "").partition("/")[0])
    for contacts in [f.linked for f in table.links if f.id == link and action == "create"]:
        label = f"It saves in {contacts.name}, for someone who is new"
        yield Checks("contact", label, _offer(contacts.fields, shown, "contact", _can_write))
    yield Checks(
        "write", "It saves", _offer(table.fields, shown, "write", _can_write), help=INPUTS_HELP
    )
    settable = [
        (None, "Field"),
        *((each.id, each.label) for each in table.fields if _can_write(each)),
    ]
    row = columns(Select("field", "Field", settable), Text("value", "Value", placeholder="Value"))
    yield Rows("fixed", "It always sets", row=row, noun="value", look="pairs")


def _offer(
    fields: list[Field], shown: Values, group: str, suits: Callable[[Field], bool]
) -> Options:
    """What is ticked comes first, in its order, and carries the names of its inputs."""
    labels = {str(each.id): each.label for each in fields if suits(each)}
    if group in ("match", "show"):
        labels[str(RECORD_NUMBER)] = RECORD_NUMBER_LABEL
    ticked = {value.partition(":")[0]: value for value in shown.get(group, [])}
    ids = dict.fromkeys([*(id for id in ticked if id in labels), *labels])
    return [(ticked.get(id, id), labels[id]) for id in ids]


def _can_write(each: Field) -> bool:
    return can_be_input(each, written=True)


def _can_show(each: Field) -> bool:
    return each.type != "file"


def _within(table: Table | None, shown: Values) -> Values:
    """Without what was chosen for another table, before this one was."""
    fields = table.fields if table else []
    own = {RECORD_NUMBER, *(each.id for each in fields)}
    linked = {each.id for link in fields if link.target for each in link.target.fields}
    for group in {*GROUPS, "fields"} & shown.keys():
        known = linked if group == "contact" else own
        shown[group] = [each for each in shown[group] if _whole(each.partition(":")[0]) in known]
    if "fixed" in shown:
        shown["fixed"] = [row for row in shown["fixed"] if row["field"] in {None, *own}]
    link, _, holder = (shown.get("owner") or "").partition("/")
    if holder and _whole(link or holder) not in own:
        shown["owner"] = None
    return shown


def _ticked(chosen: list[Values]) -> list[str]:
    names: dict[int, list[str]] = {}
    for column in chosen:
        names.setdefault(column["field"], []).extend(filter(None, [column.get("name")]))
    return [":".join([str(id), *each]) for id, each in names.items()]


def _columns(ticked: list[str]) -> list[Values]:
    parts = [value.split(":") for value in ticked]
    return [{"field": _whole(id), "name": n or None} for id, *names in parts for n in names or [""]]


def _whole(text: str) -> int:
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 19 else 0
