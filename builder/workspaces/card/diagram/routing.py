"""Finds each link a way between the tables, and keeps lines that run side by side apart.

The grid is cut into strips in both directions: odd strips hold tables, even ones are the gaps.
A line is a chain of lanes, each a straight run along one strip.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from builder.workspaces.card.diagram.placing import Cell

Spot = tuple[int, int]  # A vertical strip and a horizontal one.
X, Y = 0, 1


class Edge(NamedTuple):
    source: int
    target: int
    kind: str  # "one", "many" or "pick": what a record of the source has of the target.


@dataclass(eq=False)
class Lane:
    axis: int  # The coordinate that stays the same along the lane.
    strip: float  # A table's side counts as a lane too, half a strip from its middle.
    offset: float = 0  # From the middle of the strip, in lanes.
    turns: list[tuple["Lane", "Lane | None"]] = field(default_factory=list)  # Into, then onto.

    @property
    def position(self) -> float:
        return self.strip + self.offset / 1000


def route(cells: list[Cell], edges: list[Edge]) -> list[list[Lane]]:
    """For each edge: the source's side, the lanes that it follows, and the target's side."""
    spots = [(2 * column + 1, 2 * row + 1) for column, row in cells]
    shared: dict[Hashable, Lane] = {}
    repeats: Counter[Edge] = Counter()
    chains = []
    for number, edge in enumerate(edges):
        # Lines to the same "one" end join like branches of a tree, so a busy table stays tidy.
        alone = edge.kind == "many" or edge.source == edge.target
        tree = number if alone else (edge.target, edge.kind, repeats[edge])
        repeats[edge] += 1
        chains.append(_chain(_way(spots[edge.source], spots[edge.target], spots), tree, shared))
    _spread(chains)
    return chains


def _way(start: Spot, end: Spot, tables: list[Spot]) -> list[Spot]:
    if start == end:
        return [start, (start[X], start[Y] - 1), (start[X], start[Y] - 1), end]
    others = set(tables) - {start, end}
    return next(way for way in _ways(start, end) if others.isdisjoint(_spots_along(way)))


def _ways(start: Spot, end: Spot) -> Iterator[list[Spot]]:
    """The simplest first. The last keeps to the gaps, so it is always free."""
    (sx, sy), (ex, ey) = start, end
    towards_x = 1 if ex > sx else -1
    above_or_below = ey - 1 if sy < ey else ey + 1
    if sx == ex or sy == ey:
        yield [start, end]
    else:
        yield [start, (ex, sy), end]
        yield [start, (sx, ey), end]
    if sx == ex:
        beside = sx - 1 if sx == 1 else sx + 1
        yield [start, (beside, sy), (beside, ey), end]
    yield [start, (sx, above_or_below), (ex, above_or_below), end]
    yield [start, (ex - towards_x, sy), (ex - towards_x, ey), end]
    gap = sx + towards_x
    yield [start, (gap, sy), (gap, above_or_below), (ex, above_or_below), end]


def _spots_along(way: list[Spot]) -> Iterator[Spot]:
    for (ax, ay), (bx, by) in pairwise(way):
        for x in range(min(ax, bx), max(ax, bx) + 1):
            for y in range(min(ay, by), max(ay, by) + 1):
                yield x, y


def _chain(way: list[Spot], tree: Hashable, shared: dict[Hashable, Lane]) -> list[Lane]:
    axis = X if way[0][X] == way[1][X] else Y
    chain = [_side(way[0], way[1])]
    for step, (here, there) in enumerate(pairwise(way)):
        lane = Lane(axis, here[axis])
        arrives = step == len(way) - 2
        if arrives or step > 0:
            lane = shared.setdefault((tree, axis, here[axis], arrives, here < there), lane)
        chain.append(lane)
        axis = 1 - axis
    chain.append(_side(way[-1], way[-2]))
    for at in range(1, len(chain) - 1):
        chain[at].turns.append((chain[at - 1], chain[at - 2] if at > 1 else None))
        chain[at].turns.append((chain[at + 1], chain[at + 2] if at < len(chain) - 2 else None))
    return chain


def _side(table: Spot, towards: Spot) -> Lane:
    axis = Y if table[X] == towards[X] else X
    return Lane(axis, table[axis] + (0.5 if towards[axis] > table[axis] else -0.5))


def _spread(chains: list[list[Lane]]) -> None:
    strips: dict[tuple[int, float], list[Lane]] = defaultdict(list)
    for lane in dict.fromkeys(lane for chain in chains for lane in chain[1:-1]):
        strips[lane.axis, lane.strip].append(lane)
    groups = [group for key in sorted(strips) for group in _overlapping(strips[key])]
    for _ in range(2):  # The best order in one direction depends on the order in the other.
        for group in groups:
            _stack(_untangled(group))


def _reach(lane: Lane) -> tuple[float, float]:
    strips = [into.strip for into, _ in lane.turns]
    return min(strips), max(strips)


def _overlapping(lanes: list[Lane]) -> list[list[Lane]]:
    groups: list[list[Lane]] = []
    furthest = -1.0
    for lane in sorted(lanes, key=_reach):
        start, end = _reach(lane)
        if start > furthest:
            groups.append([])
        groups[-1].append(lane)
        furthest = max(furthest, end)
    return groups


def _untangled(lanes: list[Lane]) -> list[Lane]:
    """Put each lane in turn where it crosses the fewest of the others."""
    order: list[Lane] = []
    for lane in lanes:
        costs = [0]
        for other in order:
            costs.append(costs[-1] + _crossings(other, lane) - _crossings(lane, other))
        order.insert(costs.index(min(costs)), lane)
    return order


def _crossings(first: Lane, second: Lane) -> int:
    return _turns_across(first, second, 1) + _turns_across(second, first, -1)


def _turns_across(lane: Lane, other: Lane, direction: int) -> int:
    ends = [into.position for into, _ in other.turns]
    start, end = min(ends), max(ends)
    return len(
        {
            into
            for into, onto in lane.turns
            if onto and (onto.strip - lane.strip) * direction > 0 and start <= into.position <= end
        }
    )


def _stack(lanes: list[Lane]) -> None:
    """Keep the order, but let lanes that never meet share an offset."""
    placed: list[tuple[float, float, int]] = []
    for lane in lanes:
        start, end = _reach(lane)
        met = [level for low, high, level in placed if low <= end and start <= high]
        placed.append((start, end, max(met, default=-1) + 1))
    middle = max(level for _, _, level in placed) / 2
    for lane, (_, _, level) in zip(lanes, placed, strict=True):
        lane.offset = level - middle
