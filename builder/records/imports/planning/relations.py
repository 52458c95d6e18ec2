"""Finding the columns whose cells name the rows of a sheet, or the records of a table."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from builder.records.imports.cells.words import NOTHING
from builder.records.imports.escaping import split_list
from builder.records.imports.files.batches import spooled
from builder.records.imports.loading.keys import key_fields, normal, stored_keys
from builder.records.imports.planning import headings as h
from builder.records.imports.planning.types import shown
from builder.records.imports.sheets import Column, Misses, Sheet
from builder.records.names import fold
from builder.records.plan import PlanObject
from builder.records.schema import Field, Table

MAX_KEYS = 4  # Columns tried in each sheet.
KEY_LENGTH = 200


@dataclass
class Target:
    table: str
    key: str  # A heading, or a field's name.
    keys: Callable[[], Iterator[str]]
    sheet: Sheet | None = None


@dataclass
class Link:
    sheet: Sheet
    column: Column
    target: Target
    many: bool
    rank: tuple[int, float, int]
    dangling: Misses


def targets_in_sheet(sheet: Sheet, spec: PlanObject) -> list[Target]:
    columns = [
        column
        for field in spec.fields
        if field.type in ("text", "email", "number")
        and not (column := sheet.column(field.source_column)).repeats
        and column.filled >= max(1, sheet.rows * 0.9)
        and column.longest <= KEY_LENGTH
        and (field.type != "number" or column is sheet.columns[0])
    ]
    columns.sort(key=lambda column: not _is_own_key(column, sheet, spec.name))
    return [
        Target(spec.name, column.heading, partial(_cells, sheet, column), sheet)
        for column in columns[:MAX_KEYS]
    ]


def targets_in_table(table: Table) -> list[Target]:
    return [
        Target(table.name, field.name, partial(_values, field))
        for field in key_fields(table)[:MAX_KEYS]
    ]


def find_links(sources: list[tuple[Sheet, str, Column]], targets: list[Target]) -> list[Link]:
    """The best link for each of these columns, given with its sheet and its table's name."""
    best: dict[int, Link] = {}
    for target in targets:
        hopeful = [source for source in sources if _could_link(*source, target)]
        # One set of keys is in memory at a time.
        keys = Counter(map(normal, target.keys())) if hopeful else Counter()
        if keys.total() * 0.95 > len(keys):
            continue
        for sheet, name, column in hopeful:
            link = _link(sheet, name, column, target, keys)
            if link and (id(column) not in best or link.rank > best[id(column)].rank):
                best[id(column)] = link
    return [best[id(column)] for _, _, column in sources if id(column) in best]


def _cells(sheet: Sheet, column: Column) -> Iterator[str]:
    place = sheet.headings.index(column.heading)
    for batch in spooled(sheet.spool, len(sheet.columns)):
        yield from filter(None, batch.columns[place])


def _values(field: Field) -> Iterator[str]:
    return (key for key, _ in stored_keys(field))


def _is_own_key(column: Column, sheet: Sheet, table: str) -> bool:
    about = [stem for stem in h.stems(column.heading) if stem not in h.KEYS | h.NAMES]
    own = h.stems(table)
    is_own = not about or about == ["record"] or about in (own, own[-1:])
    return not column.repeats and is_own


def _evidence(sheet: Sheet, table: str, column: Column, target: Target) -> int:
    """How plainly the heading names the target, from 0 to 3."""
    heading = column.heading
    about = {stem for stem in h.stems(heading) if stem not in h.KEYS | h.NAMES}
    if target.table == table and h.hints(heading, h.PARENTS):
        return 3
    named = set(h.stems(target.table))
    key = set(h.stems(target.key)) - h.KEYS if h.ends_with(target.key, h.KEYS) else set()
    run_together = "".join(h.stems(target.table)) + "id" == "".join(h.stems(heading))
    if run_together or (about and about == named):
        return 3
    if about & named or (key and key <= about):
        return 2
    shortened = any(len(a) > 2 and n.startswith(a) for a in about for n in named | key)
    return int(shortened or (h.hints(heading, h.ROLES) and h.hints(target.table, h.STAFF)))


def _could_link(sheet: Sheet, table: str, column: Column, target: Target) -> bool:
    if not column.meaningful or _is_own_key(column, sheet, table):
        return False
    evidence = _evidence(sheet, table, column, target)
    if column.fits(".") and not column.coded and column.longest < 6:
        # Small numbers are found in any key column, so only the heading can tell.
        counts = h.hints(column.heading, h.COUNTS | h.MONEY)
        refers = h.ends_with(column.heading, h.KEYS) or evidence == 3
        if counts or not evidence or not (refers or h.hints(column.heading, h.ROLES)):
            return False
    if target.sheet is sheet:
        key = sheet.column(target.key)
        overlap = set(column.values) & set(key.values)
        copied = column.values[:20] == key.values[:20] and column.filled == key.filled
        return key is not column and not copied and bool(evidence or overlap)
    # Two lists of the same things, such as the same emails, are no link between them.
    return bool(evidence) or column.repeats or fold(column.heading) != fold(target.key)


def _link(
    sheet: Sheet, table: str, column: Column, target: Target, keys: Counter[str]
) -> Link | None:
    def names(cell: str) -> list[str]:
        return [cell] if normal(cell) in keys else split_list(cell) or [cell]

    def found(cell: str) -> bool:
        return all(keys[normal(name)] == 1 for name in names(cell))

    evidence, sample = _evidence(sheet, table, column, target), shown(column)
    hits = sum(map(found, sample))
    if hits < (0.9, 0.8, 0.6, 0.5)[evidence] * len(sample) or hits < (1 if evidence else 2):
        return None
    dangling, many = Misses(), False
    for cell in _cells(sheet, column):
        if keys[normal(cell)] == 1 or cell in NOTHING:
            continue
        if found(cell):
            many = True
        else:
            dangling = Misses(count=dangling.count + 1, example=dangling.example or cell[:100])
    rank = evidence, hits / len(sample), -len(keys)
    return Link(sheet, column, target, many, rank, dangling)
