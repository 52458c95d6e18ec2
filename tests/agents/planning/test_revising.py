import pytest

from builder.agents import planning
from builder.agents.shapes.cases import Case, Expectations
from tests.agents.planning.designs import SHOP, case_of, design, gated, limits, model, names, revise


@pytest.fixture
def shop():
    return design(SHOP)


def changed_parts(old, new):
    return {name for name, value in new if getattr(old, name) != value}


def test_a_question_is_answered_and_changes_nothing(shop):
    revision = revise(shop, "What is the refund limit?", Reply={"answer": "The limit is $500."})

    assert revision.overview is None
    assert "75" in revision.reply
    assert "500" not in revision.reply


def test_only_a_factual_question_is_answered_before_there_is_a_design():
    def answer(text):
        return planning.answer(
            model(), text, planning.Brief(type="chat", text=text), planning.Research()
        )

    assert "prove who they are" in answer("What is a passkey?")
    assert answer("Can you build me a bot for my shop?") is None
    assert answer(SHOP) is None


@pytest.mark.parametrize("message", ["Raise the refund limit to $120", "Make it $120, not $75."])
def test_a_new_limit_changes_the_guard_the_rule_and_the_test(shop, message):
    overview = revise(shop, message).overview

    assert limits(overview) == {("give_refunds", "amount"): 120}
    assert overview.rules == [rule.replace("$75", "$120") for rule in shop.rules]
    assert "$241" in case_of(overview, "give_refunds_over_limit").lines[0]


@pytest.mark.parametrize(
    ("message", "facts"),
    [
        ("Gift wrap is now $6", ["Gift wrap costs $6.", "We're open from 9am to 5pm."]),
        ("We close at 7pm now.", ["Gift wrap costs $4.", "We're open from 9am to 7pm."]),
        ("Remove the gift wrap fact", ["We're open from 9am to 5pm."]),
        (
            "On Sundays we close at 1pm.",
            ["Gift wrap costs $4.", "We're open from 9am to 5pm.", "On Sundays we close at 1pm."],
        ),
    ],
)
def test_a_fact_is_corrected_only_by_a_sentence_about_the_same_thing(shop, message, facts):
    overview = revise(shop, message).overview

    assert overview.facts == facts
    assert changed_parts(shop, overview) <= {"facts", "tests"}


PRICES = "A trim is £12, a wash and cut is £40 and a cut costs £12."
HOURS = "We're open weekdays 8am to 6pm and Saturday 9am to 1pm."


@pytest.mark.parametrize(
    ("message", "was", "now"),
    [
        ("A trim is now £15", "trim is £12", "trim is £15"),
        ("A cut is now £1,200", "costs £12", "costs £1,200"),
        ("A wash and cut is £45 now, not £40", "£40", "£45"),
        ("On Saturday we close at 2pm now", "1pm", "2pm"),
    ],
)
def test_one_figure_in_a_list_is_corrected_and_the_others_stay(shop, message, was, now):
    shop.facts = [PRICES, HOURS]

    assert revise(shop, message).overview.facts == [one.replace(was, now) for one in shop.facts]


def test_a_new_job_brings_its_tool_and_test_and_leaves_the_rest(shop):
    overview = revise(shop, "Can it also change the delivery address?").overview

    assert overview.procedures[:3] == shop.procedures
    assert [one.name for one in overview.tools[3].parameters] == ["order_number", "new_address"]
    assert overview.tests[:-1] == shop.tests
    assert overview.tests[-1].procedure == overview.procedures[3].key


def test_a_removed_job_takes_its_tool_and_tests_with_it(shop):
    overview = revise(shop, "Please remove refunds").overview

    assert names(overview) == ["Track orders", "Cancel orders"]
    assert "give_refunds" not in overview.model_dump_json()
    assert overview.rules[-1] == "This is no longer offered: give refunds."


def test_the_model_cannot_remove_what_the_author_did_not_speak_against(shop):
    overview = revise(
        shop, "Always apologise when cancelling orders.", Wish={"intent": "remove"}
    ).overview

    assert names(overview) == names(shop)
    assert overview.rules[-1] == "Always apologise when cancelling orders."


def test_a_renamed_procedure_keeps_its_key(shop):
    procedure = revise(shop, "Rename track orders to Where is my order").overview.procedures[0]

    assert (procedure.key, procedure.name) == ("track_orders", "Where is my order")


def test_settings_are_switched_and_their_tests_follow(shop):
    overview = revise(
        shop,
        'Change the greeting to "Ahoy!" Turn off handoff. No verification for tracking orders.',
    ).overview

    assert overview.capabilities.greeting == "Ahoy!"
    assert case_of(overview, "asks_for_a_person").expect.escalates is False
    assert gated(overview) == ["cancel_orders", "give_refunds"]


def test_a_detail_is_added_to_the_tool_its_procedure_and_its_test():
    overview = revise(design("It books tables."), "Also ask for their email").overview

    assert overview.procedures[0].steps[0].text == "Ask for the name, date, time and email."
    assert overview.tests[0].expect.calls[0].arguments["email"] == "alex@example.com"


def test_tests_that_the_author_added_or_removed_stay_so(shop):
    added = revise(
        shop, 'Add a test where they say "This is useless" and it should hand over.'
    ).overview
    removed = revise(added, "Remove the test for a person").overview

    overview = revise(removed, "Gift wrap is now $6").overview

    assert (overview.tests[-1].lines, overview.tests[-1].expect.escalates) == (
        ["This is useless"],
        True,
    )
    assert "asks_for_a_person" not in [case.key for case in overview.tests]


def test_what_cannot_be_found_is_said(shop):
    revision = revise(shop, "Remove the loyalty scheme")

    assert revision.overview is None
    assert "loyalty scheme" in revision.reply


def test_a_schedule_and_a_language_can_be_changed():
    workflow = revise(
        design("Summarise each review.", "background"), "Run it every Monday at 8am", "background"
    )
    translator = revise(
        design("English and French.", "translation"), "Italian instead of French", "translation"
    )

    assert workflow.overview.capabilities.trigger.schedule == "0 8 * * 1"
    assert translator.overview.capabilities.translation.outgoing.target == "Italian"


def test_a_fix_restores_a_guard_that_was_lost(shop):
    shop.tools[0].requires_verification = False
    shop = planning.fix(model(), shop, case_of(shop, "unverified_customer"), "It ran.").overview
    shop.tools[2].parameters[1].maximum = None
    shop = planning.fix(model(), shop, case_of(shop, "give_refunds_over_limit"), "It ran.").overview

    assert len(gated(shop)) == 3
    assert limits(shop) == {("give_refunds", "amount"): 75}


def test_a_fix_teaches_a_request_that_was_not_recognised(shop):
    case = shop.tests[0].model_copy(update={"lines": ["Any news on my tent? It is ORD-1001."]})

    fixed = planning.fix(model(), shop, case, "track_orders was not called.").overview

    assert fixed.procedures[0].phrases[-1] == "Any news on my tent?"


def test_a_fix_never_loosens_a_guard_or_invents_a_policy(shop):
    unverified = shop.tests[0].model_copy(update={"verified": False})
    vague = Case(
        key="calm",
        title="Calm",
        requirement="",
        goal="It apologises.",
        lines=["Grr"],
        expect=Expectations(),
    )
    generous = model(Advice={"instruction": "Apologise with $50."})

    assert planning.fix(model(), shop, unverified, "Blocked.").overview is None
    assert planning.fix(generous, shop, vague, "It did not.").overview is None


def test_a_job_that_is_added_later_keeps_to_a_limit_that_was_given_earlier():
    limited = revise(design("It tracks orders. Never refund more than $30."), "Add refunds")
    unlimited = revise(design("It tracks orders."), "Add refunds")

    assert list(limits(limited.overview).values()) == [30]
    assert "no limit yet" in unlimited.reply


@pytest.mark.parametrize(
    "message", ["We no longer refund gift cards", "We aren't open on Sundays any more"]
)
def test_taking_a_part_away_does_not_remove_the_whole(shop, message):
    shop.facts = ["We're open Monday to Sunday from 9am to 5pm."]

    overview = revise(shop, message).overview

    assert (overview.procedures, overview.facts) == (shop.procedures, [*shop.facts, message])
