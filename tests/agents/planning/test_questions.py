import pytest

from builder.agents.planning.voice import OPTIONS
from tests.agents.planning.designs import SHOP, answered, design, form_for, limits, names

VAGUE = "A bot for my bike shop."


def asked(form):
    return [question.id for question in form.questions]


@pytest.mark.parametrize(
    ("type", "brief"),
    [
        ("chat", SHOP),
        ("voice", SHOP),
        ("translation", "Translate between our English staff and Polish tenants."),
        ("background", "When an invoice arrives, extract the total and email it to Sam."),
    ],
)
def test_a_sufficient_brief_gets_no_questions(type, brief):
    assert form_for(brief, type) is None


@pytest.mark.parametrize(
    ("type", "first"),
    [
        ("chat", "jobs"),
        ("copilot", "jobs"),
        ("translation", "their_language"),
        ("background", "steps"),
    ],
)
def test_a_vague_brief_is_asked_what_matters_most_first(type, first):
    assert asked(form_for(VAGUE, type))[0] == first


def test_jobs_are_suggested_from_the_authors_trade_and_routine_ones_are_left_out():
    labels = [option.label for option in form_for(VAGUE).questions[0].options]

    assert labels == ["Book a repair", "Check repair status", "Answer questions", "Take a message"]


def test_answers_become_jobs_and_facts():
    answers = answered(form_for(VAGUE), jobs=["Book a repair"], facts="A service costs £60.")

    overview = design(VAGUE, answers=answers)

    assert names(overview) == ["Book a repair"]
    assert overview.facts == ["A service costs £60."]


def test_what_is_deferred_is_written_down_and_not_asked_again():
    answers = answered(form_for(VAGUE), jobs=["Book a repair"])

    assert form_for(VAGUE, answers=answers, rounds=1) is None
    assert ["For now:" in note for note in design(VAGUE, answers=answers).deferred] == [True, True]


def test_an_answer_can_open_a_further_decision_but_not_after_three_rounds():
    answers = answered(form_for(VAGUE), jobs="Issue refunds")
    second = form_for(VAGUE, answers=answers, rounds=1)

    overview = design(VAGUE, answers=answers + answered(second, limit="£40"))

    assert limits(overview) == {("issue_refunds", "amount"): 40}
    assert form_for(VAGUE, answers=answers, rounds=3) is None


def test_with_no_limit_decided_it_only_takes_the_request_for_a_refund():
    overview = design("It should issue refunds.")

    assert "Issue refunds" not in names(overview)
    assert "received" in overview.tools[0].sample.scenarios[0].result["message"]


def test_the_voice_stack_is_asked_only_if_it_is_neither_named_nor_left_to_us():
    assert "voice_stack" in asked(form_for(VAGUE, "voice"))
    assert "voice_stack" not in asked(form_for(f"{VAGUE} Use ElevenLabs.", "voice"))
    assert "voice_stack" not in asked(form_for(f"{VAGUE} You pick the voice platform.", "voice"))


def test_the_chosen_voice_stack_becomes_service_settings():
    answers = answered(form_for(VAGUE, "voice"), voice_stack=[OPTIONS[0].label])

    stack = design(VAGUE, "voice", answers=answers).capabilities.voice

    assert (stack.speech_to_speech.model, stack.text_to_speech) == ("gpt-live-1", None)


def test_what_it_must_never_do_does_not_become_a_job():
    answers = answered(form_for(VAGUE), jobs=["Book a repair"], boundaries="cancel orders")

    overview = design(VAGUE, answers=answers)

    assert names(overview) == ["Book a repair"]
    assert overview.rules == ["Never do this yourself: cancel orders"]


@pytest.mark.parametrize(("said", "refunds"), [("No limit", True), ("Ask Sam first", False)])
def test_refunds_are_unlimited_only_if_the_author_says_so(said, refunds):
    brief = "It should issue refunds."

    overview = design(brief, answers=answered(form_for(brief), limit=said))

    assert ("Issue refunds" in names(overview)) == refunds


def test_written_answers_settle_a_translation():
    given = {"their_language": "Korean", "our_language": "French", "terms": "CarePlus"}
    answers = answered(form_for(VAGUE, "translation"), **given)

    ways = design(VAGUE, "translation", answers=answers).capabilities.translation

    assert (ways.incoming.source, ways.incoming.target, ways.keep) == (
        "Korean",
        "French",
        ["CarePlus"],
    )
