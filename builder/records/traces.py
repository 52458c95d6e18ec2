"""Removing what a workspace remembers of records that are being erased.

Other records are other people's data: what can be seen in them stays.
"""

import re
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from builder.records import history, sql
from builder.records.formulas.calculations import fields_used
from builder.records.mentions import Names
from builder.records.models import Change, Event, RuleRun, TrashedRecord
from builder.records.removed import AllParts
from builder.records.schema import Field, Table
from builder.records.signals import records_erased

SHORTEST_NAME = 3
TEXTS = ("text", "long_text", "email", "phone", "calculation")
# Two words, an address or a number. One word alone, such as "May", could mean anything.
DISTINCTIVE = re.compile(r"\S\s+\S|@|\d{5}|[^\x00-\u052f]")

State = dict[str, Any]  # As the API writes values, by field id.


@dataclass
class Erased:
    table: Table
    ids: set[int]
    linked: dict[int, set[int]]  # By table id, the records that were ever linked with them.
    names: Names  # Their titles, emails and phone numbers, past and present.
    distinctive: Names  # Those that mean them wherever they stand.

    def names_in(self, table_id: int, record_id: int) -> Names:
        return self.names if record_id in self.linked.get(table_id, ()) else self.distinctive


def remove(table: Table, trashed: QuerySet[TrashedRecord]) -> None:
    """For a caller that holds the workspace's lock, and then deletes their own history."""
    parts, last = AllParts(table.schema), dict(trashed.values_list("record_id", "values"))
    states = [*last.values()]
    states += [
        s for change in history.changes_of(table, last) for s in (change.before, change.after)
    ]
    texts = _identifying(parts, table, states)
    distinctive = filter(DISTINCTIVE.search, texts) if table.is_contact else []
    linked = _ever_linked(parts, table, set(last), states)
    erased = Erased(table, set(last), linked, Names(texts), Names(distinctive))
    for other in parts.tables.values():
        _scrub_history(other, erased)
    _scrub_deleted_records(parts, erased)
    _scrub_removed_fields(parts, erased)
    _scrub_rule_runs(trashed, erased)
    records_erased.send(Table, erased=erased)


def _identifying(parts: AllParts, table: Table, states: list[State]) -> set[str]:
    """But for what a namesake, or the other of two duplicates, still goes by."""
    texts, in_use = set(), set()
    for field in parts.entered_in(table):
        if field is table.title or field.type in ("email", "phone") or field.slug == "provider_id":
            held = (state.get(str(field.id)) for state in states)
            texts |= {text for text in held if isinstance(text, str) and len(text) >= SHORTEST_NAME}
            rows = sql.fetch(f"SELECT DISTINCT {field.column} FROM {table.sql_name}")
            in_use |= {text.lower() for (text,) in rows if text}
    return {text for text in texts if text.lower() not in in_use}


def _ever_linked(
    parts: AllParts, table: Table, ids: set[int], states: list[State]
) -> dict[int, set[int]]:
    linked: dict[int, set[int]] = defaultdict(set)
    for link in (field for field in parts.entered_in(table) if field.target):
        linked[link.linked.id] |= {id for state in states for id in _ids(state.get(str(link.id)))}
    for link in parts.links_to(table):
        key = str(link.id)
        entries = Change.objects.filter(table_id=link.table.id, before__has_key=key)
        pairs = entries.values_list("record_id", "before").iterator()
        linked[link.table.id] |= {id for id, was in pairs if not ids.isdisjoint(_ids(was[key]))}
    return linked


def _scrub_history(table: Table, erased: Erased) -> None:
    """Out go the links to them, what was calculated from them, and their names."""
    linked = erased.linked.get(table.id, set())
    links = {str(field.id): field for field in table.links if field.target is erased.table}
    drawn = {str(field.id) for field in table.fields if _draws_on(field, erased.table)}

    def scrubbed(state: State, record_id: int) -> State:
        kept = {key: state[key] for key in state if not (record_id in linked and key in drawn)}
        for key in kept.keys() & links.keys():
            if not erased.ids.isdisjoint(held := _ids(kept[key])):
                kept[key] = [id for id in held if id not in erased.ids] or None
        return dict(erased.names_in(table.id, record_id).scrub(kept))

    named = Change.objects.filter(erased.distinctive.candidates("before", "after"), table=table.id)
    others = [
        change
        for change in named.iterator()
        if change.record_id not in linked
        and erased.distinctive.are_in([change.before, change.after])
    ]
    for change in [*history.changes_of(table, linked), *others]:
        before, after = (scrubbed(s, change.record_id) for s in (change.before, change.after))
        if change.event == Event.UPDATED and before == after:
            change.delete()
        elif (before, after) != (change.before, change.after):
            Change.objects.filter(pk=change.pk).update(before=before, after=after)


def _scrub_deleted_records(parts: AllParts, erased: Erased) -> None:
    """A search does not find these, so nobody could correct them by hand."""
    rows = TrashedRecord.objects.filter(erased.names.candidates("title", "values"))
    for row in list(rows.filter(table__in=parts.tables)):
        if row.table_id == erased.table.id and row.record_id in erased.ids:
            continue
        title, values = erased.names_in(row.table_id, row.record_id).scrub([row.title, row.values])
        if (title, values) != (row.title, row.values):
            TrashedRecord.objects.filter(pk=row.pk).update(title=title, values=values)


def _scrub_removed_fields(parts: AllParts, erased: Erased) -> None:
    """A removed calculation still holds its last results, such as a name that it looked up."""
    for field in parts.trashed_fields:
        if field.type in TEXTS and (field.formula or field.id in parts.places):
            table, column = field.table, field.column
            rows = sql.fetch(
                f"SELECT id, {column} FROM {table.sql_name} WHERE {column} IS NOT NULL"
            )
            changed = [
                (text, id)
                for id, cell in rows
                if (text := erased.names_in(table.id, id).scrub(cell)) != cell
            ]
            sql.run_many(f"UPDATE {table.sql_name} SET {column} = %s WHERE id = %s", changed)


def _scrub_rule_runs(trashed: QuerySet[TrashedRecord], erased: Erased) -> None:
    runs = RuleRun.objects.filter(rule__table__workspace=erased.table.workspace_id)
    runs.filter(rule__table=erased.table.id, record_id__in=trashed.values("record_id")).delete()
    for pk, message in list(runs.exclude(message="").values_list("pk", "message")):
        if (scrubbed := erased.names.scrub(message)) != message:
            RuleRun.objects.filter(pk=pk).update(message=scrubbed)


def _draws_on(field: Field, table: Table) -> bool:
    used = fields_used(field) if field.compiled else set()
    return any(each.table is table or _draws_on(each, table) for each in used)


def _ids(value: Any) -> list[int]:
    return [id for id in (value if isinstance(value, list) else [value]) if isinstance(id, int)]
