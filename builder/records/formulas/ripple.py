"""Following a change through the calculations that depend on it, from table to table.

Fields are computed in order of depth, so each is computed once, from inputs that are final.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from decimal import localcontext
from typing import Any, NamedTuple

from builder.records import sql
from builder.records.fields.numbers import ARITHMETIC
from builder.records.formulas import gathering, tallies
from builder.records.formulas.expressions import Formula, Inputs
from builder.records.formulas.gathering import Row
from builder.records.formulas.gathers import Gather, Tally
from builder.records.region import Region
from builder.records.schema import Field, Schema, Table
from studio.errors import Invalid

BATCH = 5_000


class Step(NamedTuple):
    """A linked record's share of a roll-up, which one record gains or loses."""

    gained: bool
    far_id: int
    value: Any


class Ripple:
    """With `exact`, every change is reported with its old values, and running totals are used."""

    def __init__(self, schema: Schema, region: Region, *, exact: bool) -> None:
        self.region, self.exact = region, exact
        self.order = in_order(schema)
        self.due: dict[Field, set[int]] = defaultdict(set)
        self.changed: dict[Field, set[int]] = defaultdict(set)
        # What the changed fields of each record held at first; None for a new record.
        self.before: dict[Table, dict[int, Row | None]] = defaultdict(dict)
        self.recalculated: dict[Table, set[int]] = defaultdict(set)

    def note(self, table: Table, id: int, fields: Iterable[Field], before: Row | None) -> None:
        """These fields have changed. For a new or a deleted record, that is all of them."""
        self.before[table][id] = before
        for field in fields:
            self.changed[field].add(id)

    def settle(self) -> None:
        with localcontext(ARITHMETIC):
            for field in self.order:
                self._compute(field)

    def _compute(self, field: Field) -> None:
        formula = _formula(field)
        due = self.due[field].union(*(self.changed[used] for used in formula.fields))
        steps: list[dict[int, list[Step]]] = []
        for gather in formula.gathers:
            link, moved = gather.route.link, self._moved(gather)
            steps.append(self._steps(gather, moved) if self.exact and gather.route.incoming else {})
            if not gather.route.incoming:
                due |= self.changed[link]
            if self.exact and gather.route.incoming:
                due |= steps[-1].keys()
            elif moved:
                due |= gathering.reaching(gather.route, moved) | self._left(gather, moved)
        for ids in _batches(sorted(due)):
            rows = gathering.read(field.table, {field, *formula.fields}, ids)
            self._store(field, rows, self._tallies(field, rows.keys(), steps) if rows else {})

    def _moved(self, gather: Gather) -> set[int]:
        """The linked records in which something that it reads has changed."""
        watched = gather.fields | ({gather.route.link} if gather.route.incoming else set())
        return set().union(*(self.changed[field] for field in watched))

    def _left(self, gather: Gather, moved: set[int]) -> set[int]:
        """The records that those linked to before."""
        link, before = gather.route.link, self.before[gather.route.far]
        olds = [before.get(id) or {} for id in moved] if gather.route.incoming else []
        return {target for old in olds for target in link.linked_ids(old.get(link.id))}

    def _steps(self, gather: Gather, moved: set[int]) -> dict[int, list[Step]]:
        steps = defaultdict(list)
        far, link = gather.route.far, gather.route.link
        for ids in _batches(sorted(moved)):
            rows = gathering.read(far, {link, *gather.fields}, ids)
            for id in ids:
                now, was = rows.get(id), self.before[far][id]
                old = self._shares(gather, None if was is None else (now or {}) | was)
                new = self._shares(gather, now)
                for gained, shares in ((False, old - new), (True, new - old)):
                    for target, value in shares:
                        steps[target].append(Step(gained, id, value))
        return steps

    def _shares(self, gather: Gather, row: Row | None) -> set[tuple[int, Any]]:
        link = gather.route.link
        if row is None or (value := gather.share(Inputs(row, self.region))) is None:
            return set()
        return {(target, value) for target in link.linked_ids(row[link.id])}

    def _tallies(
        self, field: Field, ids: Collection[int], steps: list[dict[int, list[Step]]]
    ) -> dict[int, list[Tally]]:
        gathers = _formula(field).gathers
        keeps = any(gather.route.incoming for gather in gathers)
        usable = [id for id in ids if id not in self.due[field]] if keeps and self.exact else []
        kept = tallies.load(field, usable, self.region) if usable else {}
        found: dict[int, list[Tally]] = {id: [] for id in ids}
        for place, gather in enumerate(gathers):
            current = {
                id: each[place]
                for id, each in kept.items()
                if gather.route.incoming and _take(each[place], steps[place].get(id, []))
            }
            current |= gathering.tally(gather, found.keys() - current.keys(), self.region)
            for id, tally in current.items():
                found[id].append(tally)
        if keeps:
            worth = {id: found[id] for id in usable if id in kept or _is_large(found[id])}
            tallies.keep(field, worth, self.region)
            tallies.drop(field, found.keys() - worth.keys())
        return found

    def _store(self, field: Field, rows: dict[int, Row], found: Mapping[int, list[Tally]]) -> None:
        formula, table = _formula(field), field.table
        by_result = defaultdict(list)
        for id, row in rows.items():
            try:
                result = formula.compute(Inputs(row, self.region, [t.result() for t in found[id]]))
            except Invalid:
                result = field.kind.empty  # One record cannot refuse the save of another.
            if result != row[field.id]:
                by_result[result].append(id)
                if self.exact and (before := self.before[table].setdefault(id, {})) is not None:
                    before.setdefault(field.id, row[field.id])
        for ids in by_result.values():
            self.changed[field].update(ids)
            self.recalculated[table].update(ids)
        _update(field, by_result)


def in_order(schema: Schema) -> list[Field]:
    calculations = [field for table in schema.tables for field in table.calculations]
    return sorted(calculations, key=lambda field: _formula(field).depth)


def _formula(field: Field) -> Formula:
    assert field.compiled
    return field.compiled


def _take(tally: Tally, steps: list[Step]) -> bool:
    """False if the tally has to be counted again."""
    if not all(tally.remove(step.far_id, step.value) for step in steps if not step.gained):
        return False
    for step in steps:
        if step.gained:
            tally.add(step.far_id, step.value)
    return True


def _is_large(found: list[Tally]) -> bool:
    return any(tally.read >= tallies.WORTH_KEEPING for tally in found)


def _update(field: Field, by_result: Mapping[Any, list[int]]) -> None:
    """Many records often come to the same result, and those take one statement."""
    start = f"UPDATE {field.table.sql_name} SET {field.column} = %s WHERE"
    singly = []
    for result, ids in by_result.items():
        if len(ids) > 20:
            test, params = sql.among("id", ids)
            sql.run(f"{start} {test}", [field.to_db(result), *params])
        else:
            singly += [(field.to_db(result), id) for id in ids]
    if sql.is_sqlite() or len(singly) < 20:
        sql.run_many(f"{start} id = %s", singly)
        return
    type = field.kind.column_type.partition(" NOT NULL")[0]
    sql.run(
        f"UPDATE {field.table.sql_name} own SET {field.column} = given.result "
        f"FROM unnest(%s::{type}[], %s::bigint[]) given(result, id) WHERE own.id = given.id",
        [list(column) for column in zip(*singly, strict=True)],
    )


def _batches(ids: list[int]) -> Iterator[list[int]]:
    return (ids[start : start + BATCH] for start in range(0, len(ids), BATCH))
