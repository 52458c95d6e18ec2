import pytest
from django.template.loader import render_to_string

from builder.agents.editor.results import board_of
from builder.agents.runtime import conversations
from builder.agents.runtime.replying import make_reply
from builder.agents.runtime.testing.runs import run_tests
from studio.conversations.models import Design
from tests.agents.editor.examples import TRACKS
from tests.agents.editor.obliging import Obliging
from tests.agents.editor.pages import edit


@pytest.fixture
def play(agent, client, at, monkeypatch):
    Obliging(monkeypatch)

    def run_all():
        assert "0 of 1 played" in client.post(at("tests/start")).text
        run = agent.test_runs.first()
        run_tests(str(run.pk))
        return run

    return run_all


def break_the_lookup(client, at):
    edit(client, at("tools/find_order"), {"connection.kind": "placeholder"})


def test_a_broken_revision_is_compared_and_taken_to_the_designer(client, at, play):
    play()
    break_the_lookup(client, at)
    assert "on revision 1" in client.get(at("tests")).text
    run = play()

    (change,) = client.get(at("tests/runs")).context["pair"]["rows"]
    assert (change.before, change.after) == ("passed", "failed")
    assert "Fix this" in client.get(at(f"tests/runs/{run.pk}")).text
    fixing = client.post(at(f"tests/runs/{run.pk}/fix/{run.results.get().pk}"), follow=True)
    assert fixing.redirect_chain == [(f"/designs/{Design.objects.get().pk}", 303)]
    assert "Track an order" in fixing.text


def test_a_result_is_not_shown_for_a_test_that_has_changed_since(agent, client, at, play):
    play()
    assert board_of(agent)["rows"][0].shown.verdict == "passed"

    edit(client, at(f"tests/{agent.tests.get().pk}"), {"expect.says": "delayed"})
    assert board_of(agent)["rows"][0].shown is None


def test_a_proposal_has_no_result_and_no_way_to_run(agent, play):
    play()
    saved, proposed = board_of(agent, [TRACKS.model_copy(update={"key": "other"})])["rows"]

    assert (saved.passes, proposed.shown, proposed.test) == (1, None, None)


def test_following_a_run_draws_only_when_there_is_news(client, at, play):
    mark = client.get(at("tests")).context["mark"]
    assert client.get(at("tests/board"), {"mark": mark}).status_code == 204
    play()
    assert "1 of 1 passed" in client.get(at("tests/board"), {"mark": mark}).text


def test_a_try_out_is_carried_on_and_is_its_starters_alone(agent, client, editor, client_as, at):
    talk = client.post(at("try/start")).context["talk"]
    client.post(at(f"try/{talk.pk}/say"), {"message": "¿Tienen <b>cascos</b> para niños pequeños?"})
    make_reply(str(talk.pk))  # There is no model.

    again = client.post(at("try/start")).text
    assert "&lt;b&gt;cascos" in again
    assert "Retry" in again
    assert client_as(editor).get(at(f"try/{talk.pk}")).status_code == 404
    assert "cascos" not in client_as(editor).post(at("try/start")).text


def test_a_member_cannot_speak_in_a_customers_conversation(agent, client, at):
    version = agent.versions.create(number=1, draft_revision=1, content=agent.draft.content)
    talk = conversations.start(version, live=True)

    assert client.post(at(f"try/{talk.pk}/say"), {"message": "Yes"}).status_code == 404
    assert client.post(at("try/start")).context["talk"] != talk


def test_a_reply_is_drawn_without_the_studio_and_keeps_its_calls_from_customers():
    field = {"name": "a", "label": "<i>", "type": "choice", "options": ["<i>"], "value": "<i>"}
    parts = {"title": "<i>", "options": ["<i>"], "items": ["<i>"], "fields": [field]}
    line = {
        "speaker": "agent",
        "text": "<i>",
        "tool_calls": [{"name": "secret_lookup", "status": "ok"}],
        "components": [
            parts | {"type": each} for each in ("quick_replies", "card", "list", "form")
        ],
    }
    html = render_to_string("agents/chat/_line.html", {"line": line, "answerable": True})

    assert html.count('data-say="&lt;i&gt;"') == 2
    assert "<i>" not in html
    assert "lookup" not in html
