from collections.abc import Mapping
from contextlib import suppress
from decimal import Decimal, InvalidOperation
from typing import IO, Any

from django.conf import settings
from rest_framework.parsers import BaseParser
from rest_framework.utils import json

from studio.errors import Invalid, TooLarge


class JSONParser(BaseParser):
    """Reads one JSON object of bounded size. DRF's own parser reads a body of any size."""

    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> dict[str, Any]:
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        raw = stream.read(limit + 1)
        if len(raw) > limit:
            raise TooLarge(f"The request is larger than {limit:,} bytes.")
        try:
            data = json.loads(raw, parse_float=_without_rounding)
        except (ValueError, RecursionError) as error:
            raise Invalid(f"The request is not valid JSON: {error}") from None
        if not isinstance(data, dict):
            raise Invalid("The request must be a JSON object.")
        return data


def _without_rounding(written: str) -> float | str:
    """A number that a float would change is kept as text, for its field to read or refuse."""
    number = float(written)
    with suppress(InvalidOperation):  # An exponent that even Decimal cannot hold.
        if Decimal(repr(number)) == Decimal(written):
            return number
    return written
