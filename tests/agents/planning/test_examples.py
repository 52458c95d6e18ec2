from datetime import date

from builder.agents import planning
from builder.agents.shapes.overview import Overview
from builder.agents.shapes.tools import Parameter, Tool, ToolContract
from builder.agents.tools.samples import check_examples, run_sample
from tests.agents.planning.designs import SHOP, case_of, design


def runnable(tool, sample):
    return Tool(**tool.model_dump(include=set(ToolContract.model_fields)), connection=sample)


def test_related_tools_agree_and_a_cancelled_order_reads_as_cancelled():
    track, cancel, _ = (runnable(tool, tool.sample) for tool in design(SHOP).tools)
    memory = {}

    def status(tool, number):
        return run_sample(tool, {"order_number": number}, date(2030, 1, 1), memory)["status"]

    assert [status(track, "ORD-1002"), status(cancel, "ORD-1002")] == ["shipped", "refused"]
    assert [status(cancel, "ord 1001"), status(track, "ORD-1001")] == ["cancelled", "cancelled"]
    assert status(track, "ORD-5") == "not found"


def test_a_tool_written_by_hand_gets_a_sample_whose_examples_run():
    parameters = [
        Parameter(name="ticket", type="reference"),
        Parameter(name="size", type="choice", options=["S", "L"]),
        Parameter(name="seats", type="number", minimum=4, maximum=9),
        Parameter(name="on", type="date"),
        Parameter(name="note", required=False),
    ]
    tool = ToolContract(
        name="zap", description="{odd}", parameters=parameters, changes_something=True
    )

    assert check_examples(runnable(tool, planning.sample_for(tool, Overview()))) == []


def test_every_procedure_guard_and_a_fact_has_a_test_that_code_can_check():
    overview = design(SHOP)

    assert [case.procedure for case in overview.tests[:3]] == [p.key for p in overview.procedures]
    assert case_of(overview, "unverified_customer").expect.never_calls == ["track_orders"]
    assert case_of(overview, "known_fact").expect.says == ["$4"]
    over = case_of(overview, "give_refunds_over_limit")
    assert over.verified
    assert "$151" in over.lines[0]
    assert len(overview.tests) == 7


def test_a_sample_booking_falls_within_opening_hours():
    overview = design("It books tables. We open at 5 p.m. and close at 11 p.m.")

    assert overview.tests[0].expect.calls[0].arguments["time"] == "6pm"
