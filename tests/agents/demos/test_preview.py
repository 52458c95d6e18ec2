from builder.agents.demos.preview import playing, previews
from builder.agents.runtime.dialogue.exchange import Setting
from builder.agents.runtime.models import TestRun
from builder.agents.runtime.testing import runs
from studio.engines.errors import EngineError
from tests.agents.demos.examples import Play


def test_the_journey_passes_through_every_component(built):
    play = Play(built)

    welcome = play.take("general")
    assert (welcome["component"], "9am" in welcome["text"]) == ("supervisor", True)
    assert play.take("track")["component"] == "orders"
    assert (play.now["needs_verification"], play.ran) == (True, [])
    play.do("verification")
    assert play.take("balance")["component"] == "billing"
    assert play.ran == ["track_order", "check_balance"]
    play.take("person")
    assert "Ran track order" in play.now["lines"][-1]["handovers"][0]["summary"]
    suggestion = play.take("balance")
    assert (suggestion["kind"], suggestion["tool_calls"][0]["status"]) == ("suggestion", "ok")
    play.say("Is there anything else?", "rep")
    note = play.do("wrap-up")

    assert "Ran track order" in note["text"]
    assert "Identity: verified." in note["text"]
    assert play.handovers == [
        ("supervisor", "orders"),
        ("orders", "supervisor"),
        ("supervisor", "billing"),
        ("billing", "person"),
    ]
    assert play.api.get(play.url).json() == play.now
    assert play.api.post(f"{play.url}/messages", {"message": "Hi"}).json()["code"] == "ended"


def test_a_detail_given_to_one_specialist_is_known_to_the_next(built):
    play = Play(built, verified=True)
    order = play.take("track")["tool_calls"][0]["arguments"]["order_number"]

    asked = play.say("I'd like a refund of $20.")

    assert asked["component"] == "billing"
    assert asked["tool_calls"][0]["arguments"]["order_number"] == order


def test_a_yes_after_a_change_of_subject_confirms_nothing(built):
    play = Play(built, verified=True)
    assert play.take("cancel")["tool_calls"][-1]["reason"] == "confirmation"
    assert play.take("balance")["component"] == "billing"

    play.say("Yes")

    assert "cancel_order" not in play.ran


def test_it_plays_the_drafts_as_edited_and_stays_on_those_it_began_with(built):
    def cut(config):
        config["procedures"] = [p for p in config["procedures"] if p["specialist"] != "orders"]

    before = Play(built)
    built.edit("supervisor", cut)

    assert before.take("track")["component"] == "orders"
    assert Play(built).take("track")["component"] != "orders"


def test_a_supervisor_that_names_a_specialist_really_hands_over(built, monkeypatch):
    monkeypatch.setattr(playing, "who_answers", lambda *asked: "supervisor")
    play = Play(built, verified=True)

    assert play.take("track")["component"] == "orders"
    assert [line["speaker"] for line in play.now["lines"]] == ["agent", "customer", "agent"]


def test_a_hosted_model_is_asked_who_should_answer(built, model, monkeypatch):
    play = Play(built)
    monkeypatch.setattr(Setting, "hosted", True)
    monkeypatch.setattr(
        "builder.agents.runtime.dialogue.native.loop.reply", lambda exchange: exchange.say("Hello.")
    )
    model.answers["Routed"] = {"agent": "billing"}

    assert play.say("Something looks off on page two.")["component"] == "billing"


def test_a_failed_reply_loses_nothing_and_is_tried_again(built, model):
    def down(request):
        raise EngineError("The model is away.")

    play = Play(built)
    play.take("person")
    answer, model.answers["Contact"] = model.answers["Contact"], down

    assert play.api.post(f"{play.url}/wrap-up").status_code == 503
    model.answers["Contact"] = answer
    assert play.do("wrap-up")["kind"] == "wrap_up"


def test_what_cannot_be_said_is_refused_with_the_reason(built, api_as, editor):
    play = Play(built)
    built.hand_off()

    def post(route, **body):
        return play.api.post(f"{play.url}/{route}", body)

    assert post("messages", message="Hello", speaker="rep").json()["code"] == "no_person"
    assert post("wrap-up").json()["code"] == "no_person"
    assert "boss" in post("messages", message="Hello", speaker="boss").json()["message"]
    assert "2,000" in post("messages", message="a" * 2_001).json()["message"]
    assert api_as(editor).get(play.url).status_code == 404


def test_an_observation_is_of_the_revisions_that_its_author_played(built, api_as, editor):
    built.hand_off()
    api, url = api_as(editor), f"{built.demo}/observations"
    body = {"step": "welcome", "works": False, "note": "Too curt."}
    assert api.post(url, body).json()["code"] == "not_previewed"
    play = Play(built, api)
    play.take("general")
    assert "welcome" in api.post(url, body | {"step": "nowhere"}).json()["message"]

    first = api.post(url, body).json()
    built.edit("supervisor", lambda config: config.update(name="Edited"))
    late = api.post(url, body | {"works": True}).json()

    assert (first["author"], first["note"], first["current"]) == (
        editor.user.email,
        "Too curt.",
        True,
    )
    assert late["revisions"] == play.now["revisions"]
    assert [each["current"] for each in api.get(url).json()["results"]] == [False, False]


def test_every_component_passes_the_tests_that_it_was_given(built, api, client_as, owner):
    started = api.post(f"{built.demo}/test-runs").json()
    assert api.post(f"{built.demo}/test-runs").json() == []
    for run in started:
        runs.run_tests(run["id"])

    results = [result for run in TestRun.objects.all() for result in run.results.all()]
    assert len(started) == 4
    assert [(each.title, each.failed_checks) for each in results if each.verdict != "passed"] == []
    assert " passed" in client_as(owner).get(f"/demos/{built.demo_id}/tests").text


def test_a_task_delivered_twice_plays_once(built):
    play = Play(built)
    play.take("general")
    lines = play.now["lines"]

    previews.play_preview(play.url.rpartition("/")[2])

    assert play.api.get(play.url).json()["lines"] == lines
