from collections.abc import Mapping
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
            data = json.loads(raw)
        except (ValueError, RecursionError) as error:
            raise Invalid(f"The request is not valid JSON: {error}") from None
        if not isinstance(data, dict):
            raise Invalid("The request must be a JSON object.")
        return data
