"""Turns cells and lanes into pixels and SVG paths."""

import math
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

from builder.workspaces.card.diagram.placing import place
from builder.workspaces.card.diagram.routing import Edge, Lane, X, Y, route

Point = tuple[int, int]

MARGIN = 4
CLEARANCE = 24  # Between a table and the nearest lane: room for a line's end mark.
LANE_PITCH = 10
DOOR_PITCH = (24, 16)  # Between lines where they meet a table: on its top, and on its side.
CORNER = 8


@dataclass(frozen=True)
class Format:
    name: str
    columns: int
    box: Point
    gap: Point
    room: int  # A drawing wider than this scrolls, since shrinking it would hide the names.
    compact: bool = True


NARROW = Format("narrow", 2, box=(140, 56), gap=(44, 48), room=420)
WIDE = Format("wide", 3, box=(172, 60), gap=(60, 56), room=880, compact=False)
LARGE = Format("wide", 4, box=(148, 56), gap=(48, 48), room=980)


@dataclass(frozen=True)
class Box:
    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True)
class Line:
    edge: Edge
    points: tuple[Point, ...]

    @property
    def path(self) -> str:
        steps = [f"M{_text(self.points[0])}"]
        for before, corner, after in zip(
            self.points, self.points[1:], self.points[2:], strict=False
        ):
            radius = min(CORNER, math.dist(before, corner) / 2, math.dist(corner, after) / 2)
            enter, leave = _from(corner, before, radius), _from(corner, after, radius)
            steps.append(f"L{_text(enter)}Q{_text(corner)} {_text(leave)}")
        return "".join([*steps, f"L{_text(self.points[-1])}"])

    @property
    def marks(self) -> str:
        """A fork at a "many" end and a bar at a "one" end."""
        far_mark = _fork if self.edge.kind == "many" else _bar
        return _fork(*self.points[:2]) + far_mark(self.points[-1], self.points[-2])


@dataclass(frozen=True)
class Drawing:
    format: Format
    width: int
    height: int
    boxes: tuple[Box, ...]
    lines: tuple[Line, ...]

    @property
    def scrolls(self) -> bool:
        return self.width > self.format.room


@lru_cache(maxsize=256)
def draw(count: int, edges: tuple[Edge, ...], format: Format) -> Drawing:
    """Names play no part, so most edits find their drawing in the cache."""
    cells = place(count, [(edge.source, edge.target) for edge in edges], format.columns)
    chains = route(cells, list(edges))
    lanes = [lane for chain in chains for lane in chain[1:-1]]
    xs, ys = (
        _borders(axis, max(cell[axis] for cell in cells) + 1, lanes, format) for axis in (X, Y)
    )
    boxes = [
        Box(xs[x], ys[y], xs[x + 1] - xs[x], ys[y + 1] - ys[y])
        for x, y in ((2 * column + 1, 2 * row + 1) for column, row in cells)
    ]
    lines = [Line(edge, _points(chain, xs, ys)) for edge, chain in zip(edges, chains, strict=True)]
    return Drawing(format, xs[-1], ys[-1], tuple(boxes), tuple(lines))


def _borders(axis: int, tables: int, lanes: list[Lane], format: Format) -> list[int]:
    """Where each strip starts. A strip grows until its lanes fit."""
    sizes = []
    for strip in range(2 * tables + 1):
        offsets = [lane.offset for lane in lanes if (lane.axis, lane.strip) == (axis, strip)]
        spread = round(2 * max(offsets, default=0) * _pitch(axis, strip))
        if strip % 2:
            sizes.append(max(format.box[axis], spread + CLEARANCE))
        elif strip in (0, 2 * tables):
            sizes.append(spread + CLEARANCE + MARGIN if offsets else MARGIN)
        else:
            sizes.append(max(format.gap[axis], spread + 2 * CLEARANCE if offsets else 0))
    return [0, *accumulate(sizes)]


def _pitch(axis: int, strip: int) -> int:
    return DOOR_PITCH[axis] if strip % 2 else LANE_PITCH


def _points(chain: list[Lane], xs: list[int], ys: list[int]) -> tuple[Point, ...]:
    pixels = [_pixel(lane, ys if lane.axis == Y else xs) for lane in chain]
    return tuple(
        (here, there) if lane.axis == X else (there, here)
        for lane, here, there in zip(chain, pixels, pixels[1:], strict=False)
    )


def _pixel(lane: Lane, borders: list[int]) -> int:
    strip = math.ceil(lane.strip)
    if strip != lane.strip:
        return borders[strip]
    middle = (borders[strip] + borders[strip + 1]) // 2
    if strip == 0:
        middle -= (CLEARANCE - MARGIN) // 2
    elif strip == len(borders) - 2:
        middle += (CLEARANCE - MARGIN) // 2
    return middle + round(lane.offset * _pitch(lane.axis, strip))


def _from(start: Point, towards: Point, along: float, aside: float = 0) -> Point:
    length = math.dist(start, towards)
    dx, dy = (towards[X] - start[X]) / length, (towards[Y] - start[Y]) / length
    return round(start[X] + dx * along - dy * aside), round(start[Y] + dy * along + dx * aside)


def _fork(end: Point, towards: Point) -> str:
    left, right = _from(end, towards, 0, -6), _from(end, towards, 0, 6)
    return f"M{_text(left)}L{_text(_from(end, towards, 11))}L{_text(right)}"


def _bar(end: Point, towards: Point) -> str:
    return f"M{_text(_from(end, towards, 8, -5))}L{_text(_from(end, towards, 8, 5))}"


def _text(point: Point) -> str:
    return f"{point[X]} {point[Y]}"
