"""What a change means for the records, in sentences."""

import re
from itertools import islice

from builder.records import deleted_values
from builder.records.changes import columns
from builder.records.changes.preparing import Prepared
from builder.records.changes.usage import users_of, uses_in
from builder.records.fields import ALL_TYPES
from builder.records.formulas.calculations import in_words
from builder.records.schema import Field, Table
from studio.text import counted, listed, quoted

EXAMPLES = 3
QUOTING = re.compile(r"(?s)^([\d,]+ values? will (?:not )?convert)(?:, such as|:) “.*”")


def type_of(field: Field) -> str:
    if field.target:
        return f"a link to {'many in' if field.many else 'one'} {field.target.name}"
    return ALL_TYPES[field.type].label.lower()


def settings_of(field: Field) -> str:
    if field.formula:
        return f"Calculated as {in_words(field)}."
    name = type_of(field)
    return name[0].upper() + name[1:] + (f": {', '.join(field.options)}." if field.options else ".")


def of_addition(field: Field) -> list[str]:
    rows = columns.count_rows(field.table) if field.table.id > 0 else 0
    if not rows or field.formula:
        return []
    if field.type == "serial_number":
        return [f"{_records(rows)} will be numbered, oldest first."]
    start = "unticked" if field.type == "checkbox" else "empty"
    required = ", and must be filled in for new ones" if field.required else ""
    return [f"It starts {start} in {_records(rows)}{required}."]


def of_requiring(prepared: Prepared, old: Field) -> list[str]:
    empty = columns.count_rows(old.table) - columns.count_filled(old)
    return [f"It is empty in {_records(empty)}, which will stay as is."] if empty else []


def of_conversion(prepared: Prepared, old: Field, new: Field) -> list[str]:
    outcome, said = prepared.outcomes[new.id], []
    if not outcome.before:
        return ["No record has a value in it."]
    if converted := len(outcome.before) - len(outcome.unfit):
        example = ""
        for id in islice(outcome.after if not (old.target or new.target) else (), 1):
            was = old.display(outcome.before.get(id), prepared.region)
            now = new.display(outcome.after[id], prepared.region)
            example = f", such as {quoted(was, 40)} to {quoted(now, 40)}" if was != now else ""
        said.append(f"{counted(converted, 'value')} will convert{example}.")
    if outcome.unfit:
        texts = list(dict.fromkeys(outcome.unfit.values()))
        examples = listed(quoted(text, 40) for text in texts[:EXAMPLES])
        said.append(
            f"{counted(len(outcome.unfit), 'value')} will not convert"
            f"{', such as' if len(texts) > EXAMPLES else ':'} {examples}. "
            f"{'It is' if len(outcome.unfit) == 1 else 'They are'} kept in a new field, "
            f"{prepared.kept[new.id].label}."
        )
    if deleted := len(deleted_values.ids_in(old.table) & outcome.before.keys()):
        said.append(f"That includes {_records(deleted)} in the trash.")
    return said + _users(prepared, old)


def without_examples(effect: str) -> str:
    """One of `of_conversion`'s sentences, with no cell quoted. Any other is left as it is."""
    return QUOTING.sub(r"\1", effect)


def of_option(field: Field, option: str, kept: Field | None = None) -> str:
    held = deleted_values.read(field).values()
    deleted = sum(option in (each if isinstance(each, list) else [each]) for each in held)
    count = columns.count_options(field)[option] + deleted
    if not count:
        return "No record has it."
    where = f" That is kept in a new field, {kept.label}." if kept else ""
    among = f", counting {deleted:,} in the trash" if deleted else ""
    return f"{_records(count)} {'has' if count == 1 else 'have'} it{among}.{where}"


def of_removal(prepared: Prepared, part: Table | Field) -> list[str]:
    held = _held(part)
    return [f"It goes to the trash{held}, and can be restored.", *_users(prepared, part)]


def of_return(part: Table | Field) -> list[str]:
    return [f"It comes back from the trash{_held(part)}."]


def _held(part: Table | Field) -> str:
    if isinstance(part, Table):
        return f" with its {_records(count)}" if (count := columns.count_rows(part)) else ""
    count = 0 if part.formula else columns.count_filled(part)
    return f" with its {'value' if count == 1 else 'values'} in {_records(count)}" if count else ""


def _users(prepared: Prepared, part: Table | Field) -> list[str]:
    users = [use.what for use in users_of(part, uses_in(prepared.old))]
    return [f"It is used by {listed(users)}."] if users else []


def _records(count: int) -> str:
    return counted(count, "record")
