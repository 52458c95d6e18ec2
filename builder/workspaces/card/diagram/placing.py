"""Gives each table a cell of a grid, with linked tables side by side."""

import math
import random
from itertools import combinations

Cell = tuple[int, int]  # Column, row.
Pair = tuple[int, int]  # The numbers of a link's source and target tables.

CROSSING_COST = 1.5
SHUFFLES = 12
MOST_TABLES_TO_SHUFFLE = 10


def place(count: int, links: list[Pair], columns: int) -> list[Cell]:
    """The cell of each table. The same plan always gets the same answer."""
    pairs = sorted({(source, target) for source, target in links if source != target})
    rows = max(2, math.ceil(count / columns))
    grid = [(column, row) for row in range(rows) for column in range(columns)]
    starts = [grid]
    if count <= MOST_TABLES_TO_SHUFFLE:
        shuffler = random.Random(0)
        starts += [shuffler.sample(grid, len(grid)) for _ in range(SHUFFLES)]
    tries = [_improve(start, count, pairs) for start in starts]
    return _close_up(min(tries, key=lambda cells: _total_cost(cells, pairs)))


def _improve(start: list[Cell], count: int, pairs: list[Pair]) -> list[Cell]:
    """Swap cells for as long as that helps. Those past `count` are the empty ones."""
    cells = list(start)
    touching = [[pair for pair in pairs if table in pair] for table in range(len(cells))]

    def cost(table: int) -> float:
        lines = sum(_line_cost(cells[source], cells[target]) for source, target in touching[table])
        return lines + (_seat_cost(table, cells[table]) if table < count else 0)

    for _ in range(8):
        settled = list(cells)
        for a, b in combinations(range(len(cells)), 2):
            before = cost(a) + cost(b)
            cells[a], cells[b] = cells[b], cells[a]
            if cost(a) + cost(b) >= before - 1e-9:
                cells[a], cells[b] = cells[b], cells[a]
        if cells == settled:
            break
    return cells[:count]


def _line_cost(source: Cell, target: Cell) -> float:
    across, down = abs(source[0] - target[0]), abs(source[1] - target[1])
    detour = 0 if across + down == 1 else 0.4 if across == down == 1 else 1.5
    upside_down = 0.3 if target[1] > source[1] else 0  # An owner reads best above what it owns.
    return across + down + detour + upside_down


def _seat_cost(table: int, cell: Cell) -> float:
    """A slight pull to the top left, strongest for the tables that the plan lists first."""
    return (0.1 * cell[1] + 0.02 * cell[0]) * (1 + 1 / (table + 1))


def _total_cost(cells: list[Cell], pairs: list[Pair]) -> float:
    lines = [(cells[source], cells[target]) for source, target in pairs]
    crossings = sum(
        _straddles(one, other) and _straddles(other, one) for one, other in combinations(lines, 2)
    )
    seats = sum(_seat_cost(table, cell) for table, cell in enumerate(cells))
    return sum(_line_cost(*line) for line in lines) + crossings * CROSSING_COST + seats


def _straddles(line: tuple[Cell, Cell], other: tuple[Cell, Cell]) -> bool:
    (ax, ay), (bx, by) = line
    first, second = ((bx - ax) * (y - ay) - (by - ay) * (x - ax) for x, y in other)
    return first * second < 0


def _close_up(cells: list[Cell]) -> list[Cell]:
    columns = sorted({column for column, _ in cells})
    rows = sorted({row for _, row in cells})
    return [(columns.index(column), rows.index(row)) for column, row in cells]
