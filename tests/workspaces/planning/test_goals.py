import pytest

from studio.engines.errors import BadReply
from studio.engines.seam import Reply
from studio.questions import Answer, check_answers
from tests.workspaces.planning.planner import field, links, names, table

DENTIST = "I run a dental practice and we keep missing recalls"
KILNS = "I run a kiln yard and it is a mess"
IDEAS = {"trade": "yard", "people": "Potter", "things": "Kiln", "events": "Firing", "more": []}


def answered(form, **given):
    """Answers by the end of a question's id. The other questions are deferred."""
    answers = []
    for question in form.questions:
        said = next((v for key, v in given.items() if key in question.id), {"unsure": True})
        answers.append(Answer(question_id=question.id, **said))
    return {"answers": check_answers(form, answers), "rounds": 1}


def test_a_goal_is_asked_about_once_and_follows_the_nearest_template(with_starters):
    form = with_starters.questions(DENTIST)
    deferred = answered(form)

    assert form.skip_label == "Skip to the plan"
    assert any("patients" in question.prompt for question in form.questions)
    assert with_starters.questions(DENTIST, **deferred) is None
    proposal = with_starters.design(DENTIST, **deferred)
    assert proposal.plan.template_name == "Dental practice"
    assert {"Patient", "Appointment", "Recall", "Dentist"} <= set(names(proposal))
    assert 3 <= len(names(proposal)) <= 6
    assert len({row["status"] for row in table(proposal, "Appointment").sample_rows}) > 2
    assert proposal.plan.automations


def test_answers_change_the_tables_and_the_options(with_starters):
    given = answered(
        with_starters.questions(DENTIST),
        visits={"text": "whitening, braces and implants"},
        team={"values": ["no"]},
        also_track={"values": ["invoice"]},
    )

    proposal = with_starters.design(DENTIST, **given)

    assert names(proposal) == ["Patient", "Appointment", "Recall", "Invoice"]
    options = field(proposal, "Appointment", "Visit type").options
    assert options == ["Whitening", "Braces", "Implants"]


def test_another_trade_gets_its_own_options_and_words(with_starters):
    with_starters.script(Choices={"choices": ["Eye test", "Fitting", "Collection"]})

    proposal = with_starters.design("I am an optician and our clients miss their check-ups")

    assert {"Client", "Optometrist"} <= set(names(proposal))
    assert field(proposal, "Appointment", "Visit type").options[0] == "Eye test"
    assert "Crown" not in proposal.plan.model_dump_json()


@pytest.mark.parametrize(
    "goal",
    [
        "I'm a web designer. I need to know which projects are due, what I billed and who owes me.",
        "I plan weddings and juggle florists, venues and balances",
        "I coach a football team and need to organise attendance, kit and match fees",
    ],
)
def test_a_list_of_worries_is_not_a_list_of_fields(with_starters, goal):
    with_starters.script(Business=IDEAS)

    assert len(names(with_starters.outline(goal))) >= 3


def test_what_is_ruled_out_stays_out(with_starters):
    outline = with_starters.outline(f"{DENTIST}. No treatment plans.")

    assert "Treatment plan" not in names(outline)


def test_a_goal_in_another_language_is_planned_in_it(with_starters):
    outline = with_starters.outline("Tengo una peluquería y se me olvidan las citas")

    assert {"Cliente", "Cita", "Servicio"} <= set(names(outline))


def test_with_no_template_near_the_model_proposes_and_the_author_chooses(planner):
    planner.script(Business=IDEAS)
    given = answered(planner.questions(KILNS), stages={"text": "loaded, hot, cool"})

    proposal = planner.design(KILNS, **given)

    assert names(proposal) == ["Potter", "Kiln", "Firing"]
    assert links(proposal) == {("Firing", "Potter"), ("Firing", "Kiln")}
    assert field(proposal, "Firing", "Status").options == ["Loaded", "Hot", "Cool"]


def test_a_brief_that_says_too_little_is_asked_twice_at_most(planner):
    planner.script(Business=IDEAS)
    first = answered(planner.questions("Help"), opening={"text": KILNS})
    second = answered(planner.questions("Help", **first))

    assert planner.questions("Help", answers=first["answers"] + second["answers"], rounds=2) is None


def test_an_answer_that_overflows_is_asked_for_again_smaller(planner):
    planner.script(Business=[Reply("{", 1, 1, cut_off=True), IDEAS | {"more": ["Glaze"]}])

    outline = planner.outline(KILNS)

    assert outline.reduced
    assert len(names(outline)) == 3


def test_a_model_that_names_no_tables_fails_the_turn(planner):
    planner.script(Business=dict.fromkeys(IDEAS, "Date") | {"more": []})

    with pytest.raises(BadReply):
        planner.outline(KILNS)
