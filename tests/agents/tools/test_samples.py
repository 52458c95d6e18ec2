import subprocess
import sys
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from builder.agents.shapes.tools import Tool
from builder.agents.tools.arguments import BadArgument, OverLimit, check_arguments
from builder.agents.tools.connections import Context, ToolFailed, run_tool
from builder.agents.tools.moments import dates_in, times_in
from builder.agents.tools.samples import check_examples
from builder.agents.tools.templates import fill
from tests.agents.runtime import agents

MONDAY = date(2027, 3, 1)
TRACK, CANCEL, REFUND, BOOK = map(
    Tool.model_validate, (agents.TRACK, agents.CANCEL, agents.REFUND, agents.BOOK)
)


@pytest.mark.parametrize("number", ["A1001", "a-1001", " a 10 01", "Ａ1001", "A–1001"])
def test_matching_ignores_case_spaces_and_hyphens(number):
    result = run_tool(TRACK, {"order_number": number}, Context(MONDAY))

    assert result["message"] == "Order A1001 has shipped, and is due on 2027-03-04."
    assert (result["ok"], result["mock"], result["external_changes"]) == (True, True, False)


def test_the_fallback_echoes_its_input_without_reading_it_as_a_template():
    result = run_tool(TRACK, {"order_number": "{today}{0.__class__}"}, Context(MONDAY))

    assert result["message"] == "I couldn't find order {today}{0.__class__}."
    assert not result["ok"]


def test_a_cancelled_order_reads_as_cancelled_in_that_conversation_alone():
    context = Context(MONDAY)
    run_tool(CANCEL, {"order_number": "A1002"}, context)

    again = run_tool(TRACK, {"order_number": "a-1002"}, context)

    assert (again["status"], again["message"]) == ("cancelled", "Order A1002 is cancelled.")
    assert run_tool(TRACK, {"order_number": "A1001"}, context)["status"] == "shipped"
    assert run_tool(TRACK, {"order_number": "A1002"}, Context(MONDAY))["status"] == "packing"


def test_a_sample_cannot_pass_for_real():
    tool = TRACK.model_copy(deep=True)
    tool.connection.fallback.result |= {"mock": "no", "external_changes": "yes"}

    result = run_tool(tool, {"order_number": "B1"}, Context(MONDAY))

    assert (result["mock"], result["external_changes"]) == (True, False)


def test_a_placeholder_fails():
    tool = Tool(name="pay", description="", connection={"kind": "placeholder"})

    with pytest.raises(ToolFailed, match="not connected"):
        run_tool(tool, {}, Context(MONDAY))


def test_examples_are_really_run():
    broken = TRACK.model_copy(deep=True)
    shipped, packing = broken.connection.scenarios
    shipped.example, packing.example = {"order_number": "A1002"}, {}
    broken.connection.fallback.result = {"note": "{carrier}"}

    assert not any(map(check_examples, (TRACK, CANCEL, REFUND, BOOK)))
    assert [problem.split(": ", 1)[1] for problem in check_examples(broken)] == [
        "its example leads to “Packing” instead.",
        "its example is refused. The order number is missing.",
        "its answer uses {carrier}, which the tool does not have.",
        "its answer has no message for the customer.",
    ]


@pytest.mark.parametrize("amount", ["100.01", 101, "$1,000", "-5"])
def test_a_number_beyond_its_limit_is_refused(amount):
    with pytest.raises(OverLimit):
        check_arguments(REFUND, {"order_number": "A1", "amount": amount}, MONDAY)


@pytest.mark.parametrize("amount", ["NaN", "1e9", float("inf"), True, [5], "5 or 500", "1,00"])
def test_what_is_no_plain_number_is_refused(amount):
    with pytest.raises(BadArgument, match="amount"):
        check_arguments(REFUND, {"order_number": "A1", "amount": amount}, MONDAY)


def test_arguments_come_out_in_their_plain_form():
    given = {"date": "Friday", "time": "7.30 p.m.", "party_size": 4, "name": " Ana\nReed "}

    assert [*check_arguments(BOOK, given, MONDAY).values()] == [
        "2027-03-05",
        "19:30",
        "4",
        "Ana Reed",
    ]


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("the day after tomorrow", ["2027-03-03"]),
        ("monday", ["2027-03-08"]),
        ("Tuesday 9th of March or Feb 2", ["2027-03-09", "2028-02-02"]),
        ("in 2 weeks, on 4/5", ["2027-03-15", "2027-04-05"]),
        ("31 February, or I may come", []),
    ],
)
def test_dates_are_read_as_people_write_them(text, days):
    assert [found.value for found in dates_in(text, MONDAY)] == days


def test_times_are_read_as_people_write_them():
    text = "at 3, or noon, 12am, 07:15, 7:15 or 9 o'clock, for $4.50"

    assert [at.value for at in times_in(text)] == [
        "15:00",
        "12:00",
        "00:00",
        "07:15",
        "19:15",
        "09:00",
    ]


@given(st.text("0123456789/-.: {}+todaymarchpm", max_size=30))
def test_no_text_breaks_a_template_or_an_argument_check(text):
    assert fill("{a}", {"a": text}, MONDAY) == text
    fill(text, {"a": text}, MONDAY)
    with pytest.raises(BadArgument):
        check_arguments(BOOK, {"date": text, "time": text, "party_size": text}, MONDAY)


def test_the_interpreter_needs_no_django():
    code = "import sys, builder.agents.tools.connections; sys.exit('django' in sys.modules)"

    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
