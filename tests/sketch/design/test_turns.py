import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from sketch import starting, turns
from studio.conversations.models import Design
from studio.engines.errors import EngineError
from studio.errors import Invalid
from tests.conversations.helpers import work
from tests.sketch.talking import PageTalk

NEW_GOAL = "Actually, make it about my kite shop instead."


def test_a_design_has_a_page_and_a_scope_from_the_start(blank):
    design = blank.design

    assert (design["turn"], design["page"]["version"]) == (None, 1)
    assert design["scope"]["goal"] is design["scope"]["question"] is None
    assert blank.api.get(f"{blank.url}/page.html", HTTP_ACCEPT="text/html").status_code == 200


def test_no_design_is_left_without_its_page(api, monkeypatch):
    def refuse(**_):
        raise Invalid("No room.")

    monkeypatch.setattr(starting.Page.objects, "create", refuse)

    assert api.post("/api/v1/designs", {"type": "page", "creation_key": "k"}).status_code == 400
    assert not Design.objects.exists()


def test_a_first_goal_gives_a_whole_page_and_names_the_design(bakery):
    design = bakery.design

    assert (design["title"], design["turn"]["model_calls"]) == ("My bakery", 1)
    assert design["scope"]["goal"] == "my bakery"
    assert design["scope"]["includes"] == ["About", "What you’ll find"]
    assert "Warm from the oven" in bakery.html


def test_words_and_look_change_apart(bakery):
    words, look = bakery.page
    bakery.say("Make it purple.")
    purple = bakery.page[1]
    assert (bakery.page[0], purple == look) == (words, False)

    bakery.say("A loaf is £4.")
    assert (bakery.page[0] == words, bakery.page[1]) == (False, purple)
    assert bakery.reply == "Added “Prices”, with Loaf (£4)."


def test_who_it_is_for_shows_on_the_page_without_a_question(bakery):
    scope = bakery.say("It's mainly for night workers.")["scope"]

    assert (scope["audience"], scope["question"]) == ("night workers", None)
    assert "For night workers" in bakery.html


def test_a_parked_idea_reaches_the_page_only_after_a_yes(bakery):
    before = bakery.page
    bakery.say("Hampers can wait until later.", "Put hampers on the page now.", "No.")
    assert bakery.page == before
    assert [idea.lower() for idea in bakery.scope["parked"]] == ["hampers"]

    scope = bakery.say("Put hampers on the page now.", "Yes.")["scope"]
    assert (scope["parked"], scope["question"], scope["includes"][-1]) == ([], None, "Hampers")


def test_a_confirmed_new_goal_leaves_nothing_of_the_old_one(bakery):
    bakery.say("A loaf is £4.", "It's mainly for night workers.", "Hampers can wait until later.")
    scope = bakery.say("Call it Crumbs.", NEW_GOAL, "Yes")["scope"]

    assert (scope["goal"], scope["audience"], scope["parked"]) == ("my kite shop", None, [])
    assert not any(word in bakery.html for word in ("£4", "night workers", "Crumbs", "bakery"))


def test_phrases_behind_a_question_wait_for_its_answer_and_are_never_the_answer(bakery):
    slow = "Dogs are welcome."  # It needs the model, so the others queue up behind it.
    for phrase in (slow, NEW_GOAL, "Yes", "A kite is £9.", "Actually the kite is £12."):
        assert bakery.post("messages", message=phrase).status_code == 202
    work()

    assert "Dogs" in bakery.html
    assert "kite" not in bakery.html
    assert bakery.reply.startswith("I’m holding that until you have answered")
    assert len(bakery.scope["held"]) == 3

    scope = bakery.say("Yes")["scope"]
    assert (scope["goal"], scope["held"]) == ("my kite shop", [])
    assert "£12" in bakery.html
    assert "£9" not in bakery.html


def test_held_phrases_come_first_when_the_author_moves_on(bakery):
    bakery.post("messages", message=NEW_GOAL)
    bakery.post("messages", message="A loaf is £4.")
    work()

    scope = bakery.say("The loaf is £5 now.")["scope"]

    assert (scope["goal"], scope["question"]) == ("my bakery", None)
    assert ("£5" in bakery.html, "£4" in bakery.html) == (True, False)


def test_a_failing_model_leaves_the_page_as_it_was_until_a_retry(bakery, engine):
    before, answer = bakery.design, engine.answers["Place"]
    engine.answers["Place"] = EngineError("The model is away.")

    design = bakery.do("messages", message="A loaf is £4. Dogs are welcome.")
    assert design["turn"]["error"] == "The model is away. The page is as it was."
    assert (design["page"], design["scope"]) == (before["page"], before["scope"])

    engine.answers["Place"] = answer
    bakery.do("messages", intent="retry")
    assert "£4" in bakery.html
    assert "Dogs are welcome." in bakery.html


def test_a_candidate_that_fails_its_check_is_not_kept(bakery, monkeypatch):
    def refuse(content, style):
        raise Invalid("It cannot be read.")

    before = bakery.design["page"]
    monkeypatch.setattr(turns, "check_page", refuse)

    design = bakery.do("messages", message="A loaf is £4.")
    assert (design["turn"]["error"], design["page"]) == ("It cannot be read.", before)


def test_a_page_takes_no_other_intent(bakery):
    assert "“build”" in bakery.post("messages", intent="build").json()["message"]


@pytest.mark.django_db(transaction=True)
def test_only_a_phrase_that_needs_no_model_is_done_in_the_request(api):
    talk = PageTalk(api, "A page for my bakery")
    assert talk.design["turn"]["status"] == "queued"
    work()

    for phrase in ("Make it darker.", "Hmm, let me think.", "A loaf is £4.", "Undo that."):
        turn = talk.post("messages", message=phrase).json()["turn"]
        assert (turn["status"], turn["model_calls"]) == ("done", 0)
    assert talk.post("messages", message="Dogs are welcome.").json()["turn"]["status"] == "queued"


def test_a_long_conversation_takes_no_more_queries(bakery):
    def queries():
        with CaptureQueriesContext(connection) as made:
            bakery.say("Hmm, let me think.")
        return len(made)

    at_first = queries()
    bakery.say(*["Hmm, let me think."] * 5)
    assert queries() == at_first
