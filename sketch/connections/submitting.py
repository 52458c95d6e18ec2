"""Making a record of what a visitor sent."""

import json
from collections.abc import Mapping
from typing import Any

from django.db import transaction

from builder.records import outside, reading, storage
from builder.records.changes import former_options
from builder.records.region import Region
from builder.records.schema import Field, Table
from builder.records.values import InvalidValues
from sketch.connections import looking
from sketch.connections.answers import Mistakes, Typed, read_answers
from sketch.content import Fixed, Form
from sketch.rendering.controls import autocomplete_of
from studio.accounts.tenancy import current_organisation
from studio.limits.rates import Limit, TooMany, spend

EACH_VISITOR = Limit(20, "forms", "an hour")
EACH_PAGE = Limit(500, "forms", "an hour", "this page")
ONCE = Limit(1, "copies", "an hour", "the same answers")

Answers = Mapping[Field, Any]


def submit(
    form: Form, typed: Typed, *, origin: str, page: str, visitor: str, nonce: str = ""
) -> None:
    """Sending the same thing twice makes one record. What is refused counts against no limit."""
    region = Region.of(current_organisation())
    table = looking.table_of(form)
    fields = {field.id: field for field in looking.asked_fields(form, table)}
    asked = [(each, fields[each.field]) for each in form.fields if each.field in fields]
    answers = read_answers(asked, typed, region)
    sent = json.dumps([page, form.id, visitor, nonce, {f.id: v for f, v in answers.items()}])
    try:
        with transaction.atomic():
            outside.find_table(form.workspace, form.table, lock=True)
            if _is_new(sent):
                spend(EACH_VISITOR, f"{page} {visitor}")
                spend(EACH_PAGE, page)
                _save(form, table, answers, origin)
    except InvalidValues as refusal:
        # Such as a formula that cannot be worked out. Other fields are not their business.
        errors = {
            each.id: refusal.details[f.slug] for each, f in asked if f.slug in refusal.details
        }
        unsaved = "Those answers could not be saved. Check them, or get in touch another way."
        raise Mistakes(errors, "" if errors else unsaved) from None


def _is_new(sent: str) -> bool:
    try:
        spend(ONCE, sent)
    except TooMany:
        return False
    return True


def _save(form: Form, table: Table, answers: Answers, origin: str) -> None:
    own = {field: value for field, value in answers.items() if field.table.id == table.id}
    theirs = {field: value for field, value in answers.items() if field not in own}
    fields = {field.id: field for field in table.fields if not field.read_only}
    for fixed in form.fixed:
        if (field := fields.get(fixed.field)) and (value := _fixed_value(fixed, field)):
            own.setdefault(field, value)
    if theirs and (link := looking.link_of(form, table)):
        own[link] = _known(link.linked, theirs) or _create(link.linked, theirs, origin)
    if name := _name_in(answers):  # So that its card on the board says whose it is.
        own.setdefault(table.title, name)
    _create(table, own, origin)


def _create(table: Table, values: Answers, origin: str) -> int:
    by_id = {field.id: value for field, value in values.items()}
    opening = outside.Opening(table.workspace_id, table.id, tuple(by_id), origin)
    return outside.create(opening, by_id).record.id


def _known(contacts: Table, answers: Answers) -> int | None:
    """A contact that already has every one of these answers. A visitor never changes a contact."""
    ways = {f.slug: value for f, value in answers.items() if f.type in ("email", "phone")}
    ids = reading.matching_ids(looking.RealRecords(contacts, filters=ways), 20) if ways else []
    for record in storage.by_id(contacts, ids) if ids else []:
        if all(f.to_json(record.values[f.slug]) == value for f, value in answers.items()):
            return record.id
    return None


def _name_in(answers: Answers) -> str:
    names = ("name", "given-name", "family-name")
    return " ".join(value for field, value in answers.items() if autocomplete_of(field) in names)


def _fixed_value(fixed: Fixed, field: Field) -> str:
    """Empty for an option that has been deleted: the form does without it."""
    if not field.options:
        return fixed.value
    return ", ".join(former_options.options_in(field, fixed.value))
