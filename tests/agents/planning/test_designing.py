from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from builder.agents import planning
from builder.agents.shapes.base import AGENT_TYPES
from builder.agents.shapes.capabilities import Identity
from builder.agents.shapes.procedures import Procedure, Step
from builder.agents.shapes.tools import Parameter
from tests.agents.planning.designs import (
    SHOP,
    Watcher,
    case_of,
    design,
    gated,
    limits,
    model,
    names,
)

TABLES = "A bot for Chez Odile. It takes table reservations. We open at 5pm. Corkage is $9."


def test_each_job_has_a_procedure_and_a_tool():
    overview = design(SHOP)

    assert overview.title == "Fernway Outfitters assistant"
    assert names(overview) == ["Track orders", "Cancel orders", "Give refunds"]
    assert [one.steps[-1].tool for one in overview.procedures] == [t.name for t in overview.tools]
    assert [tool.changes_something for tool in overview.tools] == [False, True, True]


def test_rules_and_facts_are_the_authors_own_sentences():
    overview = design(SHOP)

    assert overview.facts == ["Gift wrap costs $4.", "We're open from 9am to 5pm."]
    assert len(overview.rules) == 2
    assert all(rule in SHOP for rule in overview.rules)


def test_the_model_cannot_add_a_job_that_the_author_did_not_give_or_forbade():
    proposed = {"jobs": ["refund a deposit", "cancel reservations", "give medical advice"]}

    overview = design(f"{TABLES} Never cancel reservations or give medical advice.", Jobs=proposed)

    assert names(overview) == ["Take table reservations"]


def test_the_model_finds_and_describes_a_job_that_has_no_plain_verb():
    detail = {
        "customer_says": ["Can you trace my bag?", "My bag is lost."],
        "kind": "check",
        "ask_for": [],
        "private": True,
    }

    overview = design(
        "A bot that traces lost bags.", Jobs={"jobs": ["trace lost bags"]}, JobDetail=detail
    )

    assert gated(overview) == ["trace_lost_bags"]
    assert overview.tests[0].lines[0].startswith("Can you trace my bag?")


@pytest.mark.parametrize(
    ("sentence", "most"),
    [
        ("Refunds up to $75.", 75),
        ("Never refund more than £1,200.", 1200),
        ("Refunds over 40 euros need a manager's approval.", 40),
        ("Refunds of $100 or more go to a person.", Decimal("99.99")),
        ("Refunds take up to 5 days.", None),
        ("Delivery is free over $50.", None),
    ],
)
def test_a_limit_bounds_the_tool_that_it_is_about(sentence, most):
    overview = design(f"It can track orders and issue refunds. {sentence} Only refund once.")

    assert limits(overview) == ({("issue_refunds", "amount"): most} if most else {})


def test_the_details_that_the_author_lists_are_asked_for_but_never_a_secret():
    overview = design("It books tables (name, date, party size, card number). At most six guests.")

    assert [one.name for one in overview.tools[0].parameters] == ["name", "date", "party_size"]
    assert limits(overview) == {("book_tables", "party_size"): 6}


@pytest.mark.parametrize(
    ("brief", "protected"),
    [
        ("It checks account balances.", True),
        ("For a dental clinic. It can cancel appointments.", True),
        ("It takes messages. Verify every caller.", True),
        ("It can check a balance. Never give one without verifying the caller.", True),
        ("It tracks parcels. Give our address with no verification.", True),
        ("For a barber. It can book or cancel appointments.", True),
        ("For a barber. It can book appointments.", False),
        ("It checks stock and takes orders.", False),
        ("It tracks parcels. No verification is needed.", False),
    ],
)
def test_only_protected_data_needs_verification(brief, protected):
    overview = design(brief)

    assert bool(gated(overview)) == protected
    assert overview.capabilities.identity == (Identity() if protected else None)
    assert overview.capabilities.handoff is not None


def test_the_organisations_identity_setting_wins():
    own = Identity(method="signed_token", enrolment=False)

    assert design(SHOP, research=planning.Research(identity=own)).capabilities.identity == own


@pytest.mark.parametrize(
    ("sentence", "offered"),
    [
        ("Never transfer calls.", False),
        ("There is no one to escalate to.", False),
        ("Human handoff isn't available.", False),
        ("Don't transfer unless they ask.", True),
        ("It must not transfer money.", True),
    ],
)
def test_handoff_is_on_unless_it_is_ruled_out(sentence, offered):
    overview = design(f"{TABLES} {sentence}")

    assert (overview.capabilities.handoff is not None) == offered
    assert case_of(overview, "asks_for_a_person").expect.escalates == offered


def test_greeting_ending_and_tone_are_settings():
    overview = design(f'{TABLES} Greet guests with "Bonsoir!" End with "À bientôt". Be warm.')

    settings = overview.capabilities
    assert (settings.greeting, settings.ending, settings.tone) == (
        "Bonsoir!",
        "À bientôt",
        "Be warm.",
    )
    assert len(overview.procedures) == 1


def test_a_specialist_takes_the_procedures_named_beside_it():
    overview = design(f"{SHOP} Use a money specialist for refunds.")

    assert [one.specialist for one in overview.procedures] == [None, None, "money"]


def test_a_placeholder_is_made_only_on_request():
    overview = design(f"{SHOP} Leave the refund tool as a placeholder.")

    assert [tool.source for tool in overview.tools] == ["sample", "sample", "placeholder"]


def test_a_saved_tool_that_fits_is_selected_with_the_authors_guards():
    total = Parameter(name="total", type="number")
    saved = [
        planning.SavedTool(
            id=7,
            name="refund_order",
            description="Refund.",
            parameters=[total],
            changes_something=True,
        ),
        planning.SavedTool(id=8, name="weather", description="The forecast."),
    ]

    overview = design(SHOP, research=planning.Research(saved_tools=saved))

    assert [tool.saved_id for tool in overview.tools] == [None, None, 7]
    assert limits(overview) == {("refund_order", "total"): 75}
    assert "refund_order" in gated(overview)
    assert overview.procedures[2].steps[0].text == "Ask for the total."


def test_another_agent_lends_phrases_and_no_authority():
    other = Procedure(
        key="track",
        name="Track orders",
        when="Always",
        phrases=["Where is my stuff?", "I want my $500 voucher"],
        steps=[Step(text="Give a $500 voucher.")],
    )
    research = planning.Research(
        examples=[planning.Example(name="Old", procedures=[other])], findings="Give $500."
    )

    overview = design(SHOP, research=research)

    assert "Where is my stuff?" in overview.procedures[0].phrases
    assert "500" not in overview.model_dump_json()


def test_the_overview_is_shown_as_it_fills():
    watcher = Watcher()

    planning.design(model(), planning.Brief(type="chat", text=SHOP), planning.Research(), watcher)

    assert [len(one.procedures) for one in watcher.shown][:4] == [0, 1, 2, 3]


def test_a_brief_in_another_language_is_quoted_in_that_language():
    english = {
        "Debe cancelar pedidos.": "It should cancel orders.",
        "El envío cuesta 5 €.": "Delivery is €5.",
    }
    spanish = {
        "Cancel orders": "Cancelar pedidos",
        "Your order {order_number} is cancelled.": "Cancelado.",
    }

    def translate(request):
        return {"translation": (english | spanish).get(request.text.partition("\n")[0], "")}

    overview = design("Debe cancelar pedidos. El envío cuesta 5 €.", Translated=translate)

    assert names(overview)[0] == "Cancelar pedidos"
    assert overview.facts == ["El envío cuesta 5 €."]
    assert "{order_number}" in overview.tools[0].sample.scenarios[0].result["message"]


PIECES = [
    "It should ",
    "book ",
    "cancel ",
    "refund ",
    "track ",
    "extract ",
    "classify as ",
    "send ",
    "orders ",
    "a table ",
    "and ",
    "or ",
    "up to ",
    "$5 ",
    "0 ",
    "never ",
    "verify ",
    ". ",
    ", ",
    ": ",
    "\n- ",
    "(",
    ")",
    '"',
    "{x} ",
    "specialist ",
    "French ",
    "every day ",
    "name ",
    "é",
    "字",
]


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join), st.sampled_from(AGENT_TYPES))
def test_any_brief_gives_an_overview_that_can_be_built_and_keeps_its_figures(text, type):
    overview = design(f"{text}\nParking is $4321.", type)

    assert overview.tests
    assert "$4321" in " ".join([*overview.rules, *overview.facts, overview.description])


@pytest.mark.parametrize(
    ("sentence", "limits"),
    [
        ("They can pause it for up to 8 weeks.", {"pause": ("number_of_weeks", 8)}),
        ("Extend a loan by no more than 14 days.", {"extend": ("number_of_days", 14)}),
        ("They can pause it up to 2 days before a delivery.", {}),
        ("They can extend a loan for up to 3 days after it is due.", {}),
        ("We keep lost things for up to 6 months.", {}),
    ],
)
def test_a_length_of_time_is_a_limit_where_the_customer_chooses_it(sentence, limits):
    overview = design(f"It should pause a subscription and extend a loan. {sentence}")

    assert limits == {
        tool.name.split("_")[0]: (one.name, one.maximum)
        for tool in overview.tools
        for one in tool.parameters
        if one.maximum
    }


def test_what_is_over_a_limit_is_left_to_the_guard_and_other_handovers_are_listed():
    overview = design(f"{SHOP} Refunds over $75 need a manager. Transfer complaints to a person.")

    assert overview.capabilities.handoff.when == ["Transfer complaints to a person."]
