import pytest

from builder.agents.demos.designing.cast import has_voice_part, read_cast


@pytest.mark.parametrize(
    ("brief", "areas"),
    [
        (
            "A supervisor routes to a billing specialist and a tech support specialist.",
            ["Billing", "Tech support"],
        ),
        ("For a bank: billing, cards and loans specialists.", ["Billing", "Cards", "Loans"]),
        ("Specialists for orders and returns, then Agent Assist.", ["Orders", "Returns"]),
        ("Two specialists, one for claims and another for renewals.", ["Claims", "Renewals"]),
        ("A triage agent, an orders agent and a returns agent.", ["Orders", "Returns"]),
        ("A supervisor hands to the right specialist.", []),
    ],
)
def test_the_specialists_that_a_brief_names_are_found(brief, areas):
    assert list(read_cast(brief).areas) == areas


@pytest.mark.parametrize(
    "brief",
    [
        "Refunds over $200 go to a supervisor.",
        "Patients book an appointment with a heart specialist and refill prescriptions.",
        "We sell tea. The copilot must never promise a refund.",
    ],
)
def test_what_is_about_the_business_is_left_whole(brief):
    cast = read_cast(brief)

    assert (" ".join(cast.business.split()), cast.areas) == (brief, {})


def test_the_planner_is_told_the_work_and_not_who_does_it():
    cast = read_cast(
        "A demo for Nimbus Air with a supervisor that routes to a bookings specialist (change or "
        "cancel a flight) and a baggage specialist who can track a bag. Lost passports go to a "
        "human, assisted by a copilot. It ends with a copilot, where guests can ask for a receipt."
    )

    assert cast.business.split("\n\n") == [
        "A demo for Nimbus Air.",
        "It can change or cancel a flight.",
        "It can track a bag.",
        "Lost passports go to a human.",
        "Guests can ask for a receipt.",
    ]


@pytest.mark.parametrize(
    ("brief", "spoken"),
    [
        ("Callers should get the same help.", True),
        ("Chat first, then a voice agent.", True),
        ("Ask for their phone number. Keep a warm tone of voice.", False),
        ("Chat only, no voice.", False),
    ],
)
def test_a_voice_part_is_told_from_a_mention_of_phones(brief, spoken):
    assert has_voice_part(brief) is spoken


def test_showing_the_journey_to_someone_is_not_a_job():
    cast = read_cast(
        "We run a lodge. want to show the owners how guests can cancel a booking, then get the "
        "front desk if they need. Checkout is 11am."
    )

    assert cast.business == "We run a lodge. Guests can cancel a booking. Checkout is 11am."
