"""Briefs in words that the lists of signals do not hold."""

from types import SimpleNamespace

import pytest

from builder.agents.planning.language import usual
from tests.agents.planning.designs import design, form_for, gated, limits, names, policy, revise

MEANS = {
    "write off a late fee": "waive a late fee",
    "write off late fee": "waive a late fee",
    "give us a meter reading": "submit a meter reading",
    "submit a meter reading": "submit a meter reading",
    "lab results": "get test results",
    "the cancellation terms": "the cancellation policy",
}


def tasks(brief):
    return [name for name in names(design(brief)) if name != "Answer questions"]


@pytest.fixture
def by_meaning(monkeypatch):
    """Stands in for the embedding model."""
    known = {one.name: one for one in usual.USUAL}

    def usual_near(phrase):
        return (known[MEANS[phrase]], 0.7) if phrase in MEANS else (usual.USUAL[0], 0)

    monkeypatch.setattr(usual, "embeddings", SimpleNamespace(available=lambda: True))
    monkeypatch.setattr(usual, "_nearest", usual_near)


def test_a_job_in_unusual_words_gets_its_tool_and_its_guards(by_meaning):
    overview = design(
        "Callers ring to give us a meter reading. It can write off a late fee, $30 tops."
    )

    assert names(overview) == ["Submit a meter reading", "Write off a late fee"]
    assert gated(overview) == ["submit_meter_reading", "write_off_late_fee"]
    assert limits(overview) == {("write_off_late_fee", "amount"): 30}


def test_only_the_items_listed_as_its_work_become_jobs(by_meaning):
    listing = "- lab results\n- the cancellation terms"

    assert tasks(f"A vet.\nWhat it does:\n{listing}") == ["Lab results"]
    assert tasks(f"A vet.\nNever discuss:\n{listing}\n\nIt books visits.") == ["Book visits"]


@pytest.mark.parametrize(
    ("brief", "jobs"),
    [
        ("It books visits. Returns, repairs and complaints go to the office.", ["Book visits"]),
        ("It moves appointments.", ["Move appointments"]),
        ("It gives refunds up to $20.", ["Give refunds"]),
        ("It can look up a customer's order.", ["Look up an order"]),
        ("It books tables after checking availability.", ["Check availability", "Book tables"]),
        (
            "Guests can change a booking or cancel it, and reserve the shuttle.",
            ["Change a booking", "Cancel the booking", "Reserve the shuttle"],
        ),
    ],
)
def test_procedures_are_named_for_the_work_that_was_given(brief, jobs):
    assert tasks(brief) == jobs


def test_a_wish_to_be_open_all_hours_is_not_a_sufficient_brief():
    assert form_for("A modern assistant for our customers that is available 24/7.")


def test_remarks_to_the_designer_are_not_facts_for_customers():
    overview = design("It tracks orders. It's $5 for delivery. Sample data is fine. Can you help?")

    assert overview.facts == ["It's $5 for delivery."]


def test_a_step_in_the_passive_is_a_step():
    overview = design(
        "When a review arrives, classify it as positive or negative. "
        "Negative ones should be sent to Tomasz.",
        "background",
    )

    assert [(node.type, node.only_if) for node in overview.nodes] == [
        ("classify", {}),
        ("tool", {"category": "negative"}),
    ]


def test_a_policy_that_identifies_everyone_first_gates_new_bookings_too(airline):
    assert airline.title == "Kestrel Air assistant"
    assert {"book_flight", "cancel_flight"} <= set(gated(airline))


def test_following_the_policy_is_not_a_job_of_its_own():
    overview = design(
        "Make our support agent follow the attached policy.",
        references=[policy("airline.md")],
        Jobs={"jobs": ["follow the policy", "make support agent"]},
    )

    assert not [name for name in names(overview) if "policy" in name or "agent" in name]


@pytest.fixture(scope="module")
def airline():
    return design("Follow the attached policy.", references=[policy("airline.md")])


def test_a_policys_limit_is_lowered_wherever_it_is_stated(airline):
    edited = revise(airline, "Lower the compensation limit to £150").overview

    assert limits(edited)["compensation", "amount"] == 150
    assert "£200" not in edited.model_dump_json()
    assert len(edited.rules) == len(airline.rules)


def test_a_price_in_a_policys_steps_answers_a_question(airline):
    assert "£24" in revise(airline, "How much is insurance?").reply


def test_what_goes_elsewhere_is_no_job_whatever_the_place_is_called():
    assert tasks("It books visits. Big groups, refunds and returns go to the harbour hut.") == [
        "Book visits"
    ]


def test_details_belong_to_the_booking_and_not_to_the_check_before_it():
    overview = design("It books courts after checking availability, and takes a name and email.")

    inputs = {tool.name: [each.name for each in tool.parameters] for tool in overview.tools}

    assert "email" in inputs["book_courts"] and inputs["check_availability"] == ["date"]


def test_a_denial_in_brackets_does_not_swallow_the_rest_of_the_sentence():
    overview = design(
        "Every hour, read new reviews (no photos) and tag each as good, bad or other.", "background"
    )

    assert ["good", "bad", "other"] in [node.options for node in overview.nodes]


def test_money_is_sent_only_within_a_limit_that_the_author_has_given():
    brief = "Savers can send money to friends, and see their last 3 payments. We open at 9am."

    assert [question.id for question in form_for(brief).questions] == ["limit"]
    assert tasks(brief)[0] == "Take a transfer request"
    assert gated(design(brief))[0] == "take_transfer_request"
    assert "payments" in tasks(brief)[1]
    assert list(limits(design(f"{brief} It may send up to $300.")).values()) == [300]
