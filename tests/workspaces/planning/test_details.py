from datetime import date

import pytest
from django.utils import timezone

from builder.records.plan import PlanObject
from studio.engines import session
from studio.engines.errors import EngineError, TransientError
from tests.workspaces.planning.planner import dull_answer, field, table, types

SALES = (
    "Clients: name, email\nTasks: title, due date\n"
    "Deals: title, client, stage (open, won, lost), hours, rate, start date, end date, paid, note\n"
)
BARE = "Only two tables: Clients and Projects."
NONSENSE = {"columns": "no list"}


@pytest.mark.parametrize(
    ("said", "formula"),
    [
        ("Total = hours × rate", "{hours} * {rate}"),
        ("Total is hours times the rate plus 20", "{hours} * {rate} + 20"),
        ("Total = days between start date and end date", "{end_date} - {start_date}"),
        ("Total = 20% of rate", "20% * {rate}"),
    ],
)
def test_a_calculation_in_words_becomes_a_formula(planner, said, formula):
    assert field(planner.design(SALES + said), "Deals", "Total").formula == formula


def test_a_calculation_that_cannot_be_built_is_named(planner):
    proposal = planner.design(SALES + "Total = rate * the client's discount")

    assert field(proposal, "Deals", "Total").type == "currency"
    assert "“Total” on Deals cannot be calculated" in proposal.notices[0]


@pytest.mark.parametrize(
    ("said", "trigger", "action"),
    [
        (
            'When a deal is won, create a task called "Say thanks".',
            ("status_changed", "stage", "Won"),
            ("create_record", "title", "Say thanks"),
        ),
        (
            "Set the stage to lost when a deal's end date changes.",
            ("field_changed", "end_date", None),
            ("update_status", "stage", "Lost"),
        ),
        (
            "When a deal is added, set the start date to today.",
            ("record_created", None, None),
            ("update_field", "start_date", "today"),
        ),
    ],
)
def test_a_rule_in_words_is_built(planner, said, trigger, action):
    (rule,) = planner.design(SALES + said).plan.automations

    assert (rule.trigger.type, rule.trigger.field, rule.trigger.to_value) == trigger
    assert (rule.action.type, rule.action.field, rule.action.value) == action


@pytest.mark.parametrize(
    "said",
    [
        "When a deal is won, send the client an email",
        "When hours go above 10, set the stage to lost",
        "When a deal is won, set the client's name to Winner",
    ],
)
def test_a_rule_that_cannot_be_built_is_named(planner, said):
    proposal = planner.design(SALES + said)

    assert proposal.plan.automations == []
    assert said in proposal.notices[0]


def test_samples_are_linked_spread_out_and_near_today(planner):
    proposal = planner.design(SALES)
    deals = table(proposal, "Deals").sample_rows
    clients = {row["name"] for row in table(proposal, "Clients").sample_rows}

    assert 3 <= len(deals) <= 5
    assert {row["stage"] for row in deals} == {"Open", "Won", "Lost"}
    assert {row["client"] for row in deals} <= clients
    for row in deals:
        assert abs(date.fromisoformat(row["start_date"]) - timezone.localdate()).days < 30
        assert row["start_date"] < row["end_date"]


@pytest.mark.parametrize("keys", ["kept", "missing"])
def test_detail_follows_the_outline_as_the_author_edited_it(planner, keys):
    outline = planner.outline("Clients: name, fax\nTasks: title, due date")
    plan = outline.plan
    plan.relations = []
    plan.objects[1] = PlanObject(name="Vans")
    plan.objects[0].name = "Patrons" if keys == "kept" else "Clients"
    plan.objects[0].key = plan.objects[0].key if keys == "kept" else None

    proposal = planner.details(outline)

    assert list(types(proposal, plan.objects[0].name)) == ["Name", "Fax"]
    assert "Due date" not in types(proposal, "Vans")


def test_a_table_that_fails_twice_gets_basic_fields_and_can_be_designed_again(planner):
    planner.script(
        Columns=lambda asked: NONSENSE if "Project" in asked.text[-9:] else dull_answer(asked)
    )
    proposal = planner.design(BARE)

    assert proposal.basic == ["Projects"]
    assert planner.steps["fields:Projects"] is False
    assert [request.attempt for request in planner.asked("Columns")] == [0, 0, 1]

    planner.script(Columns={"columns": ["Budget", "Client name", "Project ID"]})
    again = planner.redesign(proposal, "Projects")
    assert again.basic == []
    assert list(types(again, "Projects")) == ["Title", "Status", "Date", "Budget", "Notes"]
    assert table(again, "Clients") == table(proposal, "Clients")


@pytest.mark.parametrize("error", [EngineError("The key was refused."), TransientError("Busy.")])
def test_an_engine_that_is_down_fails_the_turn(planner, monkeypatch, error):
    monkeypatch.setattr(session, "RETRIES", 0)
    outline = planner.outline(BARE)
    planner.script(Columns=error)

    with pytest.raises(type(error)):
        planner.details(outline)


def test_tables_designed_at_the_same_time_come_out_the_same(planner):
    outline = planner.outline(SALES)
    in_turn = planner.details(outline)
    planner.engine.concurrency = 4

    assert planner.details(outline) == in_turn


def test_a_sample_row_takes_the_choice_that_its_title_names(planner):
    planner.script(Samples=lambda request: titled(request, "Gold ring", "Tin cup", "Gold cup"))

    rows = table(
        planner.design("Products: name, metal (tin, silver, gold)"), "Products"
    ).sample_rows

    assert [row["metal"] for row in rows[:3]] == ["Gold", "Tin", "Gold"]


def titled(request, *titles):
    [(key, shape)] = request.schema.model_json_schema()["properties"].items()
    return {key: [*titles, "Plain bowl", "Plain jug"][: shape["minItems"]]}
