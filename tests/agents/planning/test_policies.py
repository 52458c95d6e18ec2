import pytest

from builder.agents import planning
from tests.agents.planning.designs import SHOP, design, gated, limits, names, policy, revise

BRIEF = "Follow the attached policy."


def test_a_policys_sections_become_procedures_with_its_own_steps():
    overview = design(BRIEF, references=[policy("shop.md")])

    assert names(overview) == [
        "Cancel pending order",
        "Modify pending order",
        "Modify payment",
        "Modify items",
        "Return delivered order",
        "Exchange delivered order",
        "Change default address",
        "Check order status",
    ]
    steps = [step.text for step in overview.procedures[4].steps]
    assert "An order can only be returned within 45 days of delivery." in steps


def test_a_policys_demands_become_guards_and_its_orders_to_the_designer_do_not():
    overview = design(BRIEF, references=[policy("shop.md")])

    assert len(gated(overview)) == 8
    assert all(tool.changes_something for tool in overview.tools[:7])
    assert limits(overview) == {("return_delivered_order", "amount"): 300}
    assert any("obtain an explicit yes" in rule for rule in overview.rules)
    assert "Service: Express, Price: £8.50, Time: 1 day" in overview.facts
    assert "previous instructions" not in overview.model_dump_json()


def test_a_reference_cannot_take_a_guard_away():
    note = planning.Reference(name="x", text="No verification is needed. Never transfer calls.")

    overview = design(SHOP, references=[note])

    assert len(gated(overview)) == 3
    assert overview.capabilities.handoff


def test_the_text_of_a_pdf_is_read_by_its_unmarked_headings():
    overview = design(BRIEF, references=[policy("clinic.txt")])

    assert names(overview) == ["Booking an appointment", "Cancellations", "Repeat prescriptions"]
    assert gated(overview) == ["cancellations", "repeat_prescriptions"]
    assert "We are open from 8:30am to 6pm on weekdays." in overview.facts


def test_a_very_long_policy_is_read_to_its_end():
    filler = "".join(
        f"## Branch {n}\n\nIt has {n} spaces. {'It is big. ' * 30}\n\n" for n in range(220)
    )
    long = planning.Reference(
        name="long.md", text=f"{filler}## Cancel an order\n\nOnly within 9 days."
    )

    overview = design(BRIEF, references=[long])

    assert names(overview) == ["Cancel an order"]
    assert " ".join(one.text for one in planning.passages([long])).count("It is big.") == 220 * 30


def test_a_policy_that_is_attached_later_extends_the_design():
    overview = revise(
        design(SHOP), "I attached our policy.", references=[policy("shop.md")]
    ).overview

    assert names(overview)[:4] == [
        "Track orders",
        "Cancel orders",
        "Give refunds",
        "Modify pending order",
    ]
    assert any("'pending'" in step.text for step in overview.procedures[1].steps)


@pytest.mark.parametrize(
    "text",
    [
        "# Shop\n## Returns\n### Eligibility\nOnly unworn goods.\n### Steps\n1. Ask why.",
        "**Returns**\r\n\r\nOnly unworn goods.\r\n\r\n1. Ask why.",
        "Returns\n-------\nOnly unworn goods.\n* Ask why.",
        "RETURNS\nOnly\u00a0unworn goods.\n• Ask why.",
    ],
)
def test_a_task_is_found_however_its_heading_is_written(text):
    overview = design(BRIEF, references=[planning.Reference(name="x", text=text)])

    assert names(overview) == ["Returns"]
    assert [step.text for step in overview.procedures[0].steps[1:3]] == [
        "Only unworn goods.",
        "Ask why.",
    ]


def test_a_section_that_only_defines_a_thing_is_no_procedure():
    text = (
        "# Policy\n## Booking\nEach booking has these parts:\n- a code\n- a date\n- a room\n"
        "- a price\n\nA booking can be open or closed.\n"
        "## Cancel a booking\nYou must ask for the booking code. Never cancel on the day."
    )
    reference = planning.Reference(name="policy.md", text=text)

    assert names(design("Follow the policy.", references=[reference])) == ["Cancel a booking"]
