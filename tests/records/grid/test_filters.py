from datetime import date

import pytest

from builder.records import filters, periods, totals
from builder.records.querying import Query
from builder.records.region import Region
from studio.errors import Invalid
from tests.records.grid.asking import condition, either, every, titles

MATCHES = [
    ("long_text", "contains", "emile STRASSE", "A"),
    ("long_text", "contains", "иван", "B"),
    ("long_text", "contains", "%", "B"),
    ("long_text", "contains", "A", "A"),
    ("long_text", "not_contains", "émile", "BC"),
    ("long_text", "starts_with", "strasse", ""),
    ("long_text", "starts_with", "ÉMI", "A"),
    ("title", "is", "B", "B"),
    ("currency", "gt", "0.1", "B"),
    ("currency", "lte", 0.1, "A"),
    ("currency", "is_not", "0.10", "BC"),
    ("calculation", "is", "0.3", "A"),
    ("rating", "gte", "3", "A"),
    ("stage", "any_of", ["new", "Lost"], "AB"),
    ("stage", "none_of", ["New"], "BC"),
    ("multi_select", "has_all", ["Gift", "Fragile, very"], "A"),
    ("multi_select", "any_of", ["Gift", "Rush"], "AB"),
    ("multi_select", "empty", "", "C"),
    ("checkbox", "is", False, "BC"),
    ("date", "is", "2026-03-14", "A"),
    ("date", "lt", "2026-03-15", "A"),
    ("date", "gt", "2026-03-14", "B"),
    ("date", "within", "the_future", "B"),
    ("date", "gte", "today - 1", "B"),
    ("datetime", "is", "2026-03-15", "A"),  # In Tokyo.
    ("datetime", "lte", "2026-03-14", ""),
    ("datetime", "gt", "2026-03-14T20:00Z", ""),
    ("customer", "contains", "zoe", "A"),
    ("customer", "none_of", [1], "BC"),
    ("extras", "any_of", [2], "B"),
    ("extras", "not_contains", "kettle", "AC"),
    ("extras", "not_empty", "", "AB"),
    ("file", "empty", "", "ABC"),
]


@pytest.fixture
def orders(shop):
    a = {"long_text": "Émile Straße", "currency": "0.1", "number": 3, "rating": 3, "stage": "New"}
    a |= {"multi_select": ["Gift", "Fragile, very"], "checkbox": True, "date": "2026-03-14"}
    a |= {"datetime": "2026-03-14T20:00Z", "customer": shop.add(shop.customers, name="Zoë").id}
    shop.order("A", **a, extras=[1])
    b = {"long_text": "ИВАН 5%", "currency": 20, "stage": "Lost", "multi_select": ["Rush"]}
    shop.order("B", **b, date="8000-01-01", extras=[1, 2])
    shop.order("C")
    return shop.orders


def test_each_operator_finds_what_it_says(orders, organisation):
    organisation.time_zone = "Asia/Tokyo"

    for *asked, wanted in MATCHES:
        assert "".join(titles(orders, every(condition(*asked)))) == wanted, asked


def test_groups_join_conditions_with_and_or_or(orders):
    new, dear = condition("stage", "is", "New"), condition("currency", "gt", "1")

    assert titles(orders, every(new, dear)) == []
    assert titles(orders, either(new, dear)) == ["A", "B"]
    assert titles(orders, every(either(new, dear), condition("checkbox", "is", "no"))) == ["B"]
    assert titles(orders, either()) == ["A", "B", "C"]


def test_every_operator_that_is_offered_works_on_every_type(orders):
    for field in orders.fields:
        sample = "Gift" if field.type == "multi_select" else field.kind.sample
        sample = 1 if field.many else sample
        for operator in filters.OPERATORS[filters.family(field)]:
            value = "today" if operator == "within" else sample
            found = set(titles(orders, every(condition(field.slug, operator, value))))
            if opposite := filters.OPPOSITES.get(operator):
                others = set(titles(orders, every(condition(field.slug, opposite, value))))
                assert found ^ others == set("ABC"), (field.slug, operator)


def test_a_filter_that_makes_no_sense_is_refused_by_name(orders):
    for where, words in [
        (every(condition("number", "contains", "1")), "“contains” is not one of"),
        (every(condition("number", "gt", "lots")), "“lots” is not a number"),
        (every(condition("number", "gt")), "needs a value"),
        (every(condition("stage", "is", ["New"])), "one value"),
        (every(condition("title", "contains", "\0")), "cannot be stored"),
        (every(condition("date", "within", "soon")), "“soon” is not a period"),
        (every(every(every(condition("stage", "empty")))), "one level deep"),
        (every(*[condition("stage", "empty")] * 31), "at most 30"),
    ]:
        with pytest.raises(Invalid, match=words):
            titles(orders, where)


def test_periods_follow_the_organisations_calendar(monkeypatch):
    monkeypatch.setattr(Region, "today", lambda region: date(2026, 1, 7))

    assert periods.period("this_week", Region(locale="en_US"))[0] == date(2026, 1, 4)
    assert periods.period("this_week", Region(locale="de_DE"))[0] == date(2026, 1, 5)
    assert periods.period("last_quarter", Region()) == (date(2025, 10, 1), date(2026, 1, 1))
    assert periods.period("last_7_days", Region()) == (date(2026, 1, 1), date(2026, 1, 8))


def test_totals_are_exact_also_past_sixty_four_bits(shop):
    for amount in ["99999999999999.9999"] * 12 + ["-0.0001"]:
        shop.order(currency=amount, rating=1, datetime="2026-03-14T09:30Z", date="2026-03-14")
    shop.order(rating=2, extras=[1])

    def total(slug, how, where=None):
        field = shop.orders.field(slug)
        found = totals.totals(Query(shop.orders, where), {field: how})[field]
        assert totals.display(field, how, found, Region())
        return totals.to_json(field, how, found)

    assert total("currency", "sum") == "1199999999999999.9987"
    assert total("currency", "min") == "-0.0001"
    assert total("rating", "average") == "1.071429"
    assert (total("datetime", "max"), total("date", "min")) == (
        "2026-03-14T09:30:00Z",
        "2026-03-14",
    )
    assert (total("extras", "filled"), total("currency", "empty")) == (1, 1)
    assert total("currency", "average", every(condition("rating", "is", 2))) is None
