import pytest

from builder.agents.planning.designing.schedules import schedule_in
from tests.agents.planning.designs import case_of, design, gated

TRIAGE = (
    "When an email arrives, classify it as billing or urgent, pull out the customer name and "
    "order number, and draft a reply. If it is urgent, notify Priya. Never send the reply."
)


@pytest.mark.parametrize(
    ("brief", "theirs", "ours"),
    [
        ("Our nurses speak English and patients speak Portuguese.", "Portuguese", "English"),
        ("Polish-speaking drivers phone our dispatchers, who speak German.", "Polish", "German"),
        ("Our staff speak French, and the guests speak English.", "English", "French"),
        ("Translate Mandarin calls.", "Mandarin", "English"),
    ],
)
def test_a_translation_goes_both_ways_between_the_right_people(brief, theirs, ours):
    overview = design(brief, "translation")

    ways = overview.capabilities.translation
    assert (ways.incoming.source, ways.incoming.target) == (theirs, ours)
    assert (ways.outgoing.source, ways.outgoing.target) == (ours, theirs)
    assert [case.outgoing for case in overview.tests] == [False, True]


def test_an_echo_would_fail_a_translations_test():
    case = case_of(
        design("English and French. Never translate CarePlus.", "translation"), "outgoing"
    )

    assert case.expect.says == ["4821", "lundi"]
    assert "lundi" not in case.lines[0]


def test_a_background_brief_becomes_nodes_in_order():
    nodes = design(TRIAGE, "background").nodes

    assert [(node.type, node.outputs) for node in nodes] == [
        ("classify", ["category"]),
        ("extract", ["customer_name", "order_number"]),
        ("write", ["reply"]),
        ("tool", []),
    ]
    assert nodes[3].only_if == {"category": "urgent"}


def test_a_conditional_step_is_tested_both_ways():
    billing, urgent = design(TRIAGE, "background").tests

    assert billing.expect.never_calls == [urgent.expect.calls[0].tool]


def test_the_model_adds_only_steps_that_are_in_the_brief():
    steps = [
        {"words": "ping the duty manager", "type": "act"},
        {"words": "delete old files", "type": "act"},
    ]

    overview = design(
        "On a complaint, ping the duty manager.", "background", WorkSteps={"steps": steps}
    )

    assert [node.text for node in overview.nodes] == ["Ping the duty manager."]


@pytest.mark.parametrize(
    ("text", "schedule"),
    [
        ("Every weekday at 7:30am", "30 7 * * 1-5"),
        ("On Fridays at 5pm", "0 17 * * 5"),
        ("every 15 minutes", "*/15 * * * *"),
        ("Each morning", "0 8 * * *"),
        ("On the 3rd of every month", "0 9 3 * *"),
        ("When an email arrives", ""),
        ("For each new review, say that we open on Mondays", ""),
    ],
)
def test_a_schedule_is_read_from_plain_words(text, schedule):
    assert schedule_in(text) == schedule


def test_a_copilot_looks_up_and_is_not_expected_to_change_anything():
    overview = design(
        "It should look up the bill and draft a wrap-up. Reps may give a credit up to $20.",
        "copilot",
    )

    assert overview.capabilities.copilot.wrap_up
    assert gated(overview) == ["look_up_bill", "give_credit"]
    assert [call.tool for case in overview.tests for call in case.expect.calls] == ["look_up_bill"]


@pytest.mark.parametrize(
    ("sentence", "condition"),
    [
        ("If the customer sounds angry, alert Sam.", "the customer sounds angry"),
        ("Alert Sam if it mentions a lawyer.", "it mentions a lawyer"),
        ("Anything above $2,000 gets flagged to Sam.", "above $2,000"),
    ],
)
def test_a_step_with_a_condition_does_not_run_every_time(sentence, condition):
    _, decision, step = design(f"Summarise each email. {sentence}", "background").nodes

    assert decision.options == [condition, "otherwise"]
    assert step.only_if == {"decision": condition}
