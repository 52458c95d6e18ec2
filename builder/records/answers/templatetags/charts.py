from typing import NamedTuple

from django import template

from builder.records.answers.figures import Point
from builder.records.answers.home import Answer

register = template.Library()


class Bar(NamedTuple):
    point: Point
    url: str
    size: str  # A percentage of the largest, written for SVG whatever the locale.
    is_largest: bool


@register.filter
def bars(answer: Answer) -> list[Bar]:
    points = answer.figures.points if answer.figures else []
    sizes = [abs(float(point.value or 0)) for point in points]
    largest = max(sizes, default=0) or 1
    first = sizes.index(largest) if largest in sizes else None
    return [
        Bar(
            point, answer.url_of(point), f"{max(size / largest * 100, bool(size)):.1f}%", i == first
        )
        for i, (point, size) in enumerate(zip(points, sizes, strict=True))
    ]
