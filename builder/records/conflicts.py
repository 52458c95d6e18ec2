"""Two people changing one cell. Changes to different cells of a record never conflict."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from builder.records import history
from builder.records.display import Cells
from builder.records.region import Region
from builder.records.schema import Field
from builder.records.storage import Record
from studio.accounts.models import Member
from studio.errors import Conflict, Invalid
from studio.text import quoted


class EditConflict(Conflict):
    """`details` has, by slug, `theirs` and `yours` (as values and as text) and who it was `by`."""

    code = "edit_conflict"


def check(
    record: Record, sent: Mapping[str, Any], expected: Mapping[str, Any], *, actor: Member
) -> None:
    """Refuse to overwrite a value that the sender has not seen, unless it is the one they send."""
    region, clashes = Region.of(actor.organisation), {}
    for field in map(record.table.field, expected):
        current = record.values[field.slug]
        if field.slug not in sent or field.read_only or _is(field, expected[field.slug], current):
            continue
        with suppress(Invalid):  # The write says what is wrong with it.
            if (yours := field.parse(sent[field.slug], region)) != current:
                clashes[field] = yours
    if clashes:
        raise conflict(record, clashes, actor=actor)


def conflict(record: Record, clashes: dict[Field, Any], *, actor: Member) -> EditConflict:
    sent = {field.slug: yours for field, yours in clashes.items()}
    cells = Cells(record.table, [record.values, sent], actor)
    details, sentences = {}, []
    for field, yours in clashes.items():
        theirs, by = record.values[field.slug], history.last_editor(record, field)
        texts = cells.of(field, theirs).text, cells.of(field, yours).text
        details[field.slug] = {
            "by": by,
            "theirs": field.to_json(theirs),
            "theirs_text": texts[0],
            "yours": field.to_json(yours),
            "yours_text": texts[1],
        }
        now, mine = (quoted(text) if text else "empty" for text in texts)
        sentences.append(f"{by} changed {field.label} to {now} meanwhile; yours is {mine}.")
    return EditConflict(" ".join(sentences), details=details)


def _is(field: Field, seen: Any, current: Any) -> bool:
    try:
        return bool(field.parse(seen, Region()) == current)
    except Invalid:  # Such as an option that has been renamed since.
        return False
