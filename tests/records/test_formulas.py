from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from fractions import Fraction
from math import floor

import pytest
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from builder.records import tasks
from builder.records.formulas.calculations import calculate
from builder.records.region import Region
from builder.records.validation import draft_of, parse_plan
from builder.records.values import InvalidValues
from studio.accounts.tenancy import acting_for
from tests.records.plans import Built, field, formula, plan, sales, table

TYPES = {"a": "number", "b": "number", "price": "currency", "off": "percent", "paid": "checkbox"}
TYPES |= {"start": "date", "end": "date", "in": "datetime", "out": "datetime"}
VALUES = {"a": 7, "b": 2, "price": "19.99", "off": 20, "paid": True}
VALUES |= {"start": "2026-02-27", "end": "2026-03-02"}
VALUES |= {"in": "2026-03-01T23:00Z", "out": "2026-03-02T00:20Z"}
UTC_REGION = Region()


def draft(text, *more):
    fields = [field(name, type) for name, type in TYPES.items()]
    return draft_of(parse_plan(plan(table("T", formula("it", text), *fields, *more))))


def result(text, *more, region=UTC_REGION, **sent):
    drafted = draft(text, *more)
    drafted.check()
    [table] = drafted.schema.tables
    values = {f.slug: f.parse((VALUES | sent).get(f.slug), region) for f in table.fields}
    assert calculate(table, values, region) == {}
    return table.field("it"), values["it"]


def shown(text, *more, **sent):
    it, value = result(text, *more, **sent)
    return it.display(value, Region())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{a} / {b}", "3.5"),
        ("1 + 2 * 3 - -4", "11"),
        ("= (1 + 2) × 3", "9"),
        ("10 - 3 - 2", "5"),
        ("2 / 3", "0.666667"),
        ("floor(1 / 3 * 3)", "1"),
        ("{A} * {Price}", "$139.93"),
        ("{price} / {price}", "1"),
        ("{price} * {off}", "$4.00"),
        ("{price} * {off} / 100", "$4.00"),
        ("{price} * (1 - {off})", "$15.99"),
        ("{price} * (1 - {off} / 100)", "$15.99"),
        ("{price} * (100 - {off}) / 100", "$15.99"),
        ("{price} * (100 + {off}) / 100", "$23.99"),
        ("{price} * (1 - {off}) / 100", "$0.16"),
        ("round({price} * {off} * 100) / 100", "$4.00"),
        ("({price} * max({off}, 5)) / 100", "$4.00"),
        ("{price} * ({off} + {off}) / 100", "$8.00"),
        ("{off} + 5%", "25%"),
        ("round({off} / 3)", "7%"),
        ("{price} * {paid}", "$19.99"),
        ("ROUND(2.5) + round(-0.125, 2)", "2.87"),
        ("ceil(1.01) + abs(-3)", "5"),
        ("max(0, {price} - 50)", "$0.00"),
        ("min({a}, {b}, 3)", "2"),
        ("{end} - {start}", "3"),
        ("{start} + {a}", "Mar 6, 2026"),
        ("max({start}, {end})", "Mar 2, 2026"),
        ("({out} - {in}) * 24 * 60", "80"),
        ("{a} / 0", ""),
        ("1 + 0 / 0", ""),
    ],
)
def test_a_formula_gives_what_people_expect(text, expected):
    assert shown(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{a} + {b}", "2"),
        ("{a} * {b}", ""),
        ("{a} + 1", ""),
        ("{price} * (1 - {off})", "$19.99"),
        ("{price} - {price} * {off}", "$19.99"),
        ("min({a}, {b})", "2"),
        ("{end} - {start}", ""),
    ],
)
def test_an_empty_input_adds_nothing_and_multiplies_to_nothing(text, expected):
    assert shown(text, a=None, off=None, start=None) == expected


def test_a_time_among_dates_counts_as_the_organisations_day():
    assert result("{in} - {start}", region=Region("Asia/Tokyo"))[1] == 3
    assert result("{in} - {start}")[1] == 2


def test_a_formula_may_use_later_calculations():
    assert shown("{net} + {tax}", formula("tax", "{net} * 10%"), formula("net", "100")) == "110"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("{a} +", "ends too soon"),
        ("__import__('os').x", "cannot be read"),
        ("rond({a})", "no function “rond”. Did you mean round"),
        ("round()", "takes 1 to 2 values"),
        ("{start} + {end}", "cannot join a date and a date"),
        ("{price} - {off}", "cannot join money and a percentage"),
        ("max({start}, 1)", "cannot be compared"),
        ("-" * 60 + "1", "more than 50 levels"),
        ("1+" * 400 + "1", "more than 200 parts"),
        ("1" * 1001, "the limit is 1,000"),
    ],
)
def test_a_formula_that_makes_no_sense_is_refused(text, said):
    [problem] = draft(text).problems

    assert said in problem.message


def test_a_circle_is_refused_by_name():
    problems = draft("{other}", formula("other", "{it}")).problems

    assert len(problems) == 2
    assert "“other”" in problems[0].message


def test_the_longest_formula_can_be_computed():
    assert result("+".join(["1"] * 199))[1] == 199


@given(st.text("{}ab()+-*/%.,019 \\", max_size=12))
def test_any_text_is_computed_or_reported(text):
    if not draft(text).problems:
        assert isinstance(result(text)[1], Decimal | None)


def combine(left, sign, right):
    (text, a), (more, b) = left, right
    if a is None or b is None or (sign == "/" and b == 0):
        return f"({text} {sign} {more})", None
    return f"({text} {sign} {more})", {"+": a + b, "-": a - b, "*": a * b, "/": b and a / b}[sign]


LEAVES = st.sampled_from([("{a}", Fraction(7)), ("{b}", Fraction(2))]) | st.decimals(
    0, 50, places=2
).map(lambda number: (str(number), Fraction(number)))


@given(
    st.recursive(
        LEAVES, lambda sub: st.builds(combine, sub, st.sampled_from("+-*/"), sub), max_leaves=5
    )
)
def test_arithmetic_is_exact_and_rounded_once_half_away_from_zero(case):
    text, exact = case

    if exact is not None:
        units = floor(abs(exact) * 10**6 + Fraction(1, 2))
        exact = Fraction(units if exact > 0 else -units, 10**6)

    assert result(text)[1] == exact


def test_a_result_that_does_not_fit_refuses_the_write(owner):
    with pytest.raises(InvalidValues) as refusal:
        Built(sales(), owner).add("deal", quantity=10**11, price=10**11)

    assert "too large" in refusal.value.details["total"]


def test_formulas_that_use_today_follow_the_organisations_midnight(owner, monkeypatch):
    owner.organisation.time_zone = "Asia/Tokyo"
    owner.organisation.save()
    now = datetime(2026, 3, 1, 14, 30, tzinfo=UTC)
    monkeypatch.setattr(timezone, "now", lambda: now)
    monkeypatch.setattr(tasks, "enqueue", lambda task, *args, on: task(*args))
    fields = field("due", "date"), formula("late", "today() - {due}")
    crm = Built(plan(table("Bill", *fields, sample_rows=[{"due": str(date(2026, 2, 27))}])), owner)

    days_late = []
    for _ in range(2):
        with acting_for(None):
            tasks.start_daily_formulas()
        days_late.append(crm.all("bill")[0].values["late"])
        now += timedelta(hours=1)

    assert days_late == [2, 3]
    assert crm.all("bill")[0].sample
