from decimal import Decimal

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from builder.records import display, reading
from builder.records.fields import FIELD_TYPES
from builder.records.region import Region
from builder.records.validation import draft_of, parse_plan
from builder.records.values import InvalidValues
from studio.accounts.tenancy import acting_for
from studio.errors import Invalid
from studio.references.uploads import save_upload
from tests.records.plans import STAGES, Built, field, plan, table

SETTINGS = {
    "select": {"options": STAGES},
    "multi_select": {"options": STAGES},
    "smart_catalog": {"source_object": "Thing"},
    "calculation": {"formula": "5 * 5"},
}
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(), inner, max_size=1),
    max_leaves=3,
)


def one_field(key):
    return plan(table("Thing", field("name"), field("it", key, **SETTINGS.get(key, {}))))


def drafted(key):
    return draft_of(parse_plan(one_field(key))).schema.tables[0].field("it")


def upload(actor, **more):
    return save_upload(SimpleUploadedFile("menu.txt", b"soup"), actor=actor, **more)


def test_there_are_eighteen_types():
    assert len(FIELD_TYPES) == 18


@pytest.mark.parametrize("kind", FIELD_TYPES.values(), ids=FIELD_TYPES)
def test_each_type_stores_finds_shows_and_clears_its_sample(owner, kind):
    crm = Built(one_field(kind.key), owner)
    it, region = crm["thing"].field("it"), Region()
    sample = str(upload(owner).pk) if kind.key == "file" else kind.sample
    record = crm.add("thing", name="First")
    if not kind.read_only:
        crm.edit(record, it=sample)

    record = reading.get_record(crm["thing"], record.id)
    value = record.values["it"]
    assert it.to_json(value) == sample
    assert it.parse(it.to_input(value, region), region) == value
    assert display.rows([record], actor=owner)[0].cell("it").text
    as_text = sample[0] if isinstance(sample, list) else str(sample)
    assert crm.titles("thing", filters={"it": as_text}) == ["First"]
    assert crm.titles("thing", filters={"it": ""}) == []
    if kind.searchable:
        assert crm.titles("thing", search=as_text.upper()) == ["First"]
    if kind.sortable:
        crm.add("thing", name="Second")
        assert crm.titles("thing", sort="it" if kind.read_only else "-it") == ["First", "Second"]
    if not kind.read_only:
        assert crm.edit(record, it="").record.values["it"] == kind.empty
        assert "First" in crm.titles("thing", filters={"it": ""})


@settings(max_examples=60)
@given(JSON)
def test_any_json_is_read_or_refused_in_words(value):
    for key in FIELD_TYPES:
        it = drafted(key)
        try:
            parsed = it.parse(value, Region())
        except Invalid as refusal:
            assert refusal.message.encode()
        else:
            assert it.parse(it.to_json(parsed), Region()) == parsed


@pytest.mark.parametrize(
    ("key", "value", "said"),
    [
        ("number", "1,200", "not a number"),
        ("number", "NaN", "not a number"),
        ("number", True, "not a number"),
        ("number", "0.1234567", "more than 6 decimal places"),
        ("number", "1e12", "too large"),
        ("currency", "0.00001", "more than 4 decimal places"),
        ("rating", 6, "from 0 to 5"),
        ("rating", "2.5", "whole number"),
        ("date", "2026-02-30", "not a date"),
        ("date", "03/04/2026", "not a date"),
        ("datetime", "0001-01-01T00:00+14:00", "in the years"),
        ("checkbox", "maybe", "true or false"),
        ("multi_select", ["New", "Old"], "“Old” is not one of"),
        ("email", "ada@", "not an email"),
        ("phone", "call me", "not a phone"),
        ("url", "javascript:alert(1)", "not a web address"),
        ("text", "a\x00", "cannot be stored"),
        ("text", "x" * 2001, "the limit is 2,000"),
        ("text", {"a": 1}, "not text"),
        ("smart_catalog", 2**63, "not a record’s id"),
    ],
)
def test_a_value_that_does_not_fit_is_refused_not_altered(key, value, said):
    with pytest.raises(Invalid, match=said):
        drafted(key).parse(value, Region())


@pytest.mark.parametrize(
    ("key", "value", "json", "shown"),
    [
        ("number", "1234.50", "1234.5", "1.234,5"),
        ("currency", 1234.5, "1234.50", "1.234,50\xa0€"),
        ("currency", "0.125", "0.125", "0,125\xa0€"),
        ("percent", "52.5%", "52.5", "52,5\xa0%"),
        ("date", "2026-03-14", "2026-03-14", "14.03.2026"),
        ("datetime", "2026-07-01T09:30", "2026-07-01T07:30:00Z", "01.07.2026 09:30"),
        ("select", " won", "Won", "Won"),
        ("multi_select", "Won, New", ["New", "Won"], "New, Won"),
        ("url", "example.com", "https://example.com", "https://example.com"),
        ("email", "jörg@müller.de", "jörg@müller.de", "jörg@müller.de"),
    ],
)
def test_values_are_read_and_shown_in_the_organisations_region(key, value, json, shown):
    it, berlin = drafted(key), Region("Europe/Berlin", "de_DE", "EUR")

    parsed = it.parse(value, berlin)

    assert (it.to_json(parsed), it.display(parsed, berlin)) == (json, shown)


@pytest.mark.parametrize(("key", "places"), [("number", 6), ("currency", 4)])
def test_numbers_are_stored_compared_and_sorted_exactly(owner, key, places):
    crm = Built(one_field(key), owner)

    @settings(max_examples=25, suppress_health_check=list(HealthCheck))
    @given(st.integers(-(10**18) + 1, 10**18 - 1))
    def stored(units):
        number = Decimal(units).scaleb(-places)
        crm.add("thing", it=str(number))
        assert {r.values["it"] for r in crm.all("thing", filters={"it": str(number)})} == {number}

    stored()
    for last_digit in "98":
        crm.add("thing", it="9" * (18 - places) + "." + "9" * (places - 1) + last_digit)
    numbers = [record.values["it"] for record in crm.all("thing", sort="it")]
    assert numbers == sorted(numbers)


def test_a_file_must_be_one_that_colleagues_can_open(owner, outsider):
    crm = Built(one_field("file"), owner)
    with acting_for(outsider.organisation):
        foreign = upload(outsider)

    for refused in (foreign, upload(owner, personal=True)):
        with pytest.raises(InvalidValues, match="no uploaded file"):
            crm.add("thing", it=str(refused.pk))


def test_a_serial_number_is_never_used_again(owner, api):
    crm = Built(one_field("serial_number"), owner)
    last = crm.add("thing")

    api.delete(f"{crm.url('thing')}/{last.id}")

    assert crm.add("thing").values["it"] == last.values["it"] + 1
