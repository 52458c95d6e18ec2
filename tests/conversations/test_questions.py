import pytest
from hypothesis import given
from hypothesis import strategies as st

from studio.conversations.run import NewGate
from studio.errors import Invalid
from studio.questions import Answer, check_answers
from tests.conversations.conftest import FORM
from tests.conversations.helpers import work

SIZE = {"question_id": "size", "values": ["s"]}
DAYS = {"question_id": "days", "values": ["tu", "mo"], "text": "Some Sundays"}
PAIN = {"question_id": "pain", "unsure": True}


def ask(echo, form=FORM):
    echo.step = lambda run: run.conclude("Tell me", gate=NewGate.asking(form))
    work()
    del echo.step


def test_a_form_is_saved_as_a_block_and_is_the_open_gate(talk, echo):
    ask(echo)

    design = talk.design
    assert design["gate"] == design["messages"][-1]["block"]
    assert [each["id"] for each in design["gate"]["questions"]] == ["size", "days", "pain"]


def test_answers_are_saved_in_the_servers_own_wording(talk, echo):
    ask(echo)

    sent = talk.answers(PAIN, DAYS, SIZE | {"label": "Forged"})
    design = talk.do("messages", question_answers=sent)

    assert design["messages"][2]["text"].splitlines() == [
        "How big is the team? Small",
        "When are you open? Monday; Tuesday; Some Sundays",
        "What hurts? I'm not sure yet",
    ]


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ([SIZE, DAYS], "What hurts?"),
        ([SIZE, DAYS, {"question_id": "pain", "text": "  "}], "What hurts?"),
        ([SIZE, DAYS, PAIN, {"question_id": "ghost"}], "ghost"),
        ([SIZE, SIZE, DAYS, PAIN], "twice"),
        ([SIZE | {"values": ["xl"]}, DAYS, PAIN], "xl"),
        ([SIZE | {"values": ["s", "l"]}, DAYS, PAIN], "only one"),
        ([SIZE | {"text": "Huge"}, DAYS, PAIN], "only the choices"),
        ([SIZE | {"unsure": True}, DAYS, PAIN], "both"),
        ([SIZE, DAYS | {"text": "x" * 2001}, PAIN], "2,000"),
    ],
)
def test_a_bad_answer_is_named_and_leaves_the_form_open(talk, echo, answers, cause):
    ask(echo)
    before = talk.design

    response = talk.post("messages", question_answers=talk.answers(*answers))

    assert response.status_code == 400
    assert cause in response.json()["message"]
    assert talk.design == before


def test_an_open_form_holds_back_other_moves(talk, echo):
    ask(echo)

    moves = [
        talk.post("messages", message="Never mind"),
        talk.post("messages", intent="skip"),
        talk.post("confirm", gate_id=talk.design["gate"]["id"]),
    ]

    assert {move.json()["code"] for move in moves} == {"questions_pending"}


def test_a_form_that_may_be_skipped_also_takes_free_text(talk, echo):
    ask(echo, FORM.model_copy(update={"skip_label": "Skip"}))

    assert talk.do("messages", message="Never mind")["gate"] is None


def test_answers_outlast_a_stopped_turn_and_are_not_asked_for_again(talk, echo):
    ask(echo)
    talk.post("messages", question_answers=talk.answers(SIZE, DAYS, PAIN))
    echo.step = lambda run: run.conclude(run.move.answered[0].wording)

    assert talk.post("cancel").json()["gate"] is None
    talk.do("messages", intent="retry")
    assert talk.reply == "Small"


any_answer = st.builds(
    Answer,
    question_id=st.sampled_from(["size", "days", "pain", "ghost"]),
    values=st.lists(st.sampled_from(["s", "l", "mo", "tu", "x"]), max_size=2),
    text=st.text(max_size=3),
    unsure=st.booleans(),
)


@given(st.lists(any_answer, max_size=2))
def test_any_answers_are_refused_or_cover_every_question(some):
    answered = {answer.question_id for answer in some}
    rest = [Answer(question_id=q.id, unsure=True) for q in FORM.questions if q.id not in answered]
    try:
        checked = check_answers(FORM, some + rest)
    except Invalid:
        return
    assert [each.question for each in checked] == FORM.questions
    assert all(each.wording for each in checked)
