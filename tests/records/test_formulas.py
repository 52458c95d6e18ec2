from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from fractions import Fraction
from math import floor
from random import Random

import pytest
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from builder.records import tasks
from builder.records.fields import FIELD_TYPES
from builder.records.formulas.calculations import calculate
from builder.records.formulas.compiler import compile_formula
from builder.records.formulas.expressions import Inputs
from builder.records.formulas.functions import FUNCTIONS
from builder.records.formulas.options import with_options
from builder.records.region import Region
from builder.records.validation import draft_of, parse_plan
from builder.records.values import InvalidValues
from studio.accounts.tenancy import acting_for
from studio.errors import Invalid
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


WORDED = field("name"), field("stage", "select", options=["New", "Won"])
WORDED += (field("tags", "multi_select", options=["Hot", "Cold"]), field("none"))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{paid}", "1"),
        ("not {paid}", "No"),
        ('if({a} > {b} and {paid}, "yes", "no")', "yes"),
        ('IF({a} < 0, "low", {a} < 5, "middle", "high")', "high"),
        ("if({a} < 0, 1)", ""),
        ('if({paid}, {price}, "")', "$19.99"),
        ("if({paid}, {off}, 0)", "20%"),
        ("if({b} = 2, 0, 1 / ({b} - 2))", "0"),
        ("1 / 3 * 3 = 1", "Yes"),
        ("{off} >= 20% or false", "Yes"),
        ('{start} < "2026-03-01"', "Yes"),
        ('{stage} = "won"', "Yes"),
        ('{none} = "" and is_empty({none})', "Yes"),
        ("if_empty({none}, {stage})", "Won"),
        ('contains({tags}, "cold")', "Yes"),
        ('{none} & " " & {name} & ": " & {price}', "Ada de Émile: $19.99"),
        ('join(", ", {none}, {a}, {off}, {start})', "7, 20%, Feb 27, 2026"),
        ('"{a} * 2" & \'"\' & “x”', '{a} * 2"x'),
        ("upper(right({name}, 5)) & lower(left({name}, 1)) & mid({name}, 5, 2)", "ÉMILEade"),
        ('part({name}, " ", -1) & part({name}, " ", 9)', "Émile"),
        ('"INV-" & pad({a}, 4)', "INV-0007"),
        ("length({name}) + length({none})", "12"),
        ('proper(trim(replace({name}, "de", "  von ")))', "Ada Von Émile"),
        ("year({start}) & quarter({start}) & month({start}) & day({start})", "20261227"),
        ("weekday({start}) & weekday_name({start}) & month_name({in})", "5FridayMarch"),
        ("add_months(date(2028, 1, 31), 1)", "Feb 29, 2028"),
        ("add_years(date(2028, 2, 29), -1)", "Feb 28, 2027"),
        ("date(2026, 2, 30)", ""),
        ("end_of_month({start}) - start_of_month({start})", "27"),
        ("years_between(date(2000, 2, 28), {start})", "25"),
        ("months_between({end}, date(2025, 1, 1))", "-14"),
        ("days_between({start}, {out}) & hour({in})", "323"),
        ("round(hours_between({in}, {out}), 2)", "1.33"),
        ("sum({a}, {b}) + average({a}, {b})", "13.5"),
    ],
)
def test_conditions_text_and_dates_give_what_people_expect(text, expected):
    assert shown(text, *WORDED, name="Ada de Émile", stage="Won", tags=["Cold"]) == expected


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("1 + if({a}, 1, 2)", "At “if({a}, 1, 2)”: It needs a condition here"),
        ('if({stage} = "Wno", 1, 2)', "“Wno” is not one of the options (New, Won)"),
        ("{off} > 10", "as in 10%"),
        ('{name} < "m"', "compares numbers or dates"),
        ("if({paid}, {start}, 1)", "cannot be both a date and a number"),
        ("{name} + 1", "To join text, use &"),
        ("2 * year({a})", "At “year({a})”: It needs a date here, not a number"),
        ("round((1 + 2)", "A bracket is not closed"),
        ("{a} > > 1", "(character 7)"),
        ("count({a})", "goes over linked records"),
    ],
)
def test_a_mistake_is_told_with_its_place(text, said):
    [problem] = draft(text, *WORDED).problems

    assert said in problem.message


def test_a_condition_has_an_answer_when_its_fields_are_empty():
    assert shown('if({a} > 1, "big", "small")', a=None) == "small"
    assert shown("if_empty({a}, 5)", a=None) == "5"


def test_text_that_is_too_long_to_store_is_cut_and_shows_it():
    value = result("{name} & {name}", *WORDED, name="x" * 1_500)[1]

    assert (len(value), value[-1]) == (2_000, "…")


def test_renaming_an_option_rewrites_only_the_text_that_names_it():
    text = 'if({stage} = "won", "Won", {name} = "Won")'
    [table] = draft(text, *WORDED).schema.tables

    renamed = with_options(text, table, table.field("stage"), {"Won": 'A "win"'})

    assert renamed == r'if({stage} = "A \"win\"", "Won", {name} = "Won")'


ATOMS = [
    "{a}",
    "{price}",
    "{off}",
    "{paid}",
    "{start}",
    "{in}",
    "{name}",
    "{none}",
    '""',
    "0",
    "9" * 30,
]


def test_any_function_of_any_values_is_computed_or_reported():
    random = Random(1)
    [table] = draft("1", *WORDED).schema.tables
    values = {f.id: f.parse((VALUES | {"name": "x"}).get(f.slug), UTC_REGION) for f in table.fields}

    def expression(depth):
        if not depth:
            return random.choice(ATOMS)
        function = random.choice(list(FUNCTIONS.values()))
        count = random.randint(function.fewest, min(function.most, 3))
        operands = (expression(random.randrange(depth)) for _ in range(count))
        return f"{function.name}({', '.join(operands)})"

    computed = 0
    for _ in range(2_000):
        with suppress(Invalid):
            compiled = compile_formula(expression(2), table)
            value = compiled.compute(Inputs(values, UTC_REGION))
            assert value is None or FIELD_TYPES[compiled.type].to_json(value) is not None
            computed += 1
    assert computed > 400
