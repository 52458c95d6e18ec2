"""Checking the values that are sent for a record."""

from collections.abc import Mapping
from typing import Any

from builder.records import reading
from builder.records.region import Region
from builder.records.schema import Field, Table, Values
from studio.accounts.models import Member
from studio.errors import Invalid
from studio.references.uploads import readable_uploads
from studio.text import UNSTORABLE, quoted

ERRORS_IN_MESSAGE = 10


class InvalidValues(Invalid):
    """`details` has a message for each bad field, by slug."""

    code = "invalid_values"

    def __init__(self, table: Table, errors: dict[str, str]) -> None:
        labels = {field.slug: f"{field.label}: " for field in table.fields}
        sentences = [labels.get(slug, "") + message for slug, message in errors.items()]
        super().__init__(" ".join(sentences[:ERRORS_IN_MESSAGE]), details=errors)


def checked(
    table: Table, sent: Mapping[str, Any], before: Values | None, *, actor: Member
) -> Values:
    """All of the record's values with these applied. `before` is None for a new record."""
    region = Region.of(actor.organisation)
    values = dict(before or table.empty_values())
    errors = {}
    unsent = {field.slug: None for field in table.fields if field.required and before is None}
    for slug, given in (unsent | dict(sent)).items():
        try:
            field = table.field(slug)
            value = _parsed(field, given, values[slug], region)
            if value is not None and value != values[slug]:
                _check_exists(field, value, actor)
            values[slug] = value
        except Invalid as refusal:
            errors[UNSTORABLE.sub("\ufffd", slug)] = refusal.message
    if errors:
        raise InvalidValues(table, errors)
    return values


def _parsed(field: Field, given: Any, current: Any, region: Region) -> Any:
    if field.read_only:
        # An integration often sends back the whole record that it read.
        if given != field.to_json(current):
            raise Invalid(f"{quoted(field.slug)} is filled in automatically, and cannot be set.")
        return current
    value = field.parse(given, region)
    if value is None and field.required:
        raise Invalid("This field is required.")
    return value


def _check_exists(field: Field, value: Any, actor: Member) -> None:
    if field.target:
        ids = field.linked_ids(value)
        if missing := set(ids) - reading.titles(field.target, ids).keys():
            raise Invalid(f"{quoted(field.target.name)} has no record {quoted(min(missing))}.")
    # A personal file would be one that colleagues see in the record but cannot open.
    elif field.type == "file" and not readable_uploads(actor).filter(pk=value, personal=False):
        raise Invalid(f"There is no uploaded file {quoted(value)}.")
