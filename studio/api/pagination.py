from typing import Any

from rest_framework.pagination import LimitOffsetPagination
from rest_framework.request import Request

from studio.errors import Invalid
from studio.text import quoted

MAX_LIMIT = 500
MAX_OFFSET = 10**9


class Pagination(LimitOffsetPagination):
    """`limit` and `offset`; a value that makes no sense is refused, not replaced."""

    default_limit = 50

    def get_limit(self, request: Request) -> int:
        return _whole_number(request, self.limit_query_param, self.default_limit, 1, MAX_LIMIT)

    def get_offset(self, request: Request) -> int:
        return _whole_number(request, self.offset_query_param, 0, 0, MAX_OFFSET)

    def get_paginated_response_schema(self, schema: Any) -> dict[str, Any]:
        """DRF marks these as `nullable`, which OpenAPI 3.1 does not know."""
        listing = super().get_paginated_response_schema(schema)
        for name in ("next", "previous"):
            listing["properties"][name] = {"type": ["string", "null"], "format": "uri"}
        return listing


def _whole_number(request: Request, name: str, default: Any, lowest: int, highest: int) -> int:
    text = request.query_params.get(name, default)
    try:
        if lowest <= int(text) <= highest:
            return int(text)
    except ValueError:
        pass
    raise Invalid(f"{name} must be a whole number from {lowest} to {highest}, not {quoted(text)}.")
