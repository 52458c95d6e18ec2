from itertools import combinations, pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from builder.workspaces.card.diagram.drawing import LARGE, NARROW, WIDE, draw
from builder.workspaces.card.diagram.routing import Edge


@st.composite
def drawings(draw_value):
    count = draw_value(st.integers(1, 40))
    table = st.integers(0, count - 1)
    edge = st.builds(Edge, table, table, st.sampled_from(["one", "one", "many", "pick"]))
    edges = draw_value(st.lists(edge, max_size=60))
    return draw(count, tuple(edges), draw_value(st.sampled_from([NARROW, WIDE, LARGE])))


def runs(line):
    """Each straight run as (left, top, right, bottom)."""
    for (ax, ay), (bx, by) in pairwise(line.points):
        assert ax == bx or ay == by
        yield min(ax, bx), min(ay, by), max(ax, bx), max(ay, by)


def sides(box):
    return box.x, box.y, box.x + box.width, box.y + box.height


def cut(a, b):
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def touches(point, box):
    left, top, right, bottom = sides(box)
    return left <= point[0] <= right and top <= point[1] <= bottom


def run_together(a, b):
    upright = a[0] == a[2] == b[0] == b[2] and a[1] <= b[3] and b[1] <= a[3]
    level = a[1] == a[3] == b[1] == b[3] and a[0] <= b[2] and b[0] <= a[2]
    return upright or level


@settings(max_examples=60)
@given(drawings())
def test_every_line_joins_its_tables_and_crosses_none(drawing):
    boxes = [sides(box) for box in drawing.boxes]
    assert not any(cut(a, b) for a, b in combinations(boxes, 2))
    for line in drawing.lines:
        assert touches(line.points[0], drawing.boxes[line.edge.source])
        assert touches(line.points[-1], drawing.boxes[line.edge.target])
        assert not any(cut(run, box) for run in runs(line) for box in boxes)
        assert all(0 < x < drawing.width and 0 < y < drawing.height for x, y in line.points)
        assert line.path and line.marks


@settings(max_examples=60)
@given(drawings())
def test_lines_run_together_only_on_their_way_to_the_same_table(drawing):
    for one, other in combinations(drawing.lines, 2):
        if any(run_together(a, b) for a in runs(one) for b in runs(other)):
            assert one.edge.target == other.edge.target
            assert one.edge.kind == other.edge.kind != "many"


def test_two_links_between_the_same_tables_are_two_lines():
    first, second = draw(2, (Edge(0, 1, "one"), Edge(0, 1, "one")), WIDE).lines
    assert not any(run_together(a, b) for a in runs(first) for b in runs(second))


def test_a_chain_of_tables_is_drawn_with_straight_lines():
    drawing = draw(4, (Edge(1, 0, "one"), Edge(2, 1, "one"), Edge(3, 2, "one")), WIDE)
    assert [len(line.points) for line in drawing.lines] == [2, 2, 2]


def test_forty_tables_linked_to_one_still_fit_a_phone():
    drawing = draw(40, tuple(Edge(table, 0, "one") for table in range(1, 40)), NARROW)
    assert not drawing.scrolls
