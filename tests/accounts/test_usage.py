from datetime import UTC, date, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from builder.agents.agents import create_agent
from builder.agents.runtime.background.runs import run_workflow, try_input
from builder.agents.runtime.models import Conversation
from builder.agents.runtime.testing.runs import run_tests, start_run
from builder.agents.shapes.cases import Case
from studio.accounts import usage
from studio.accounts.models import Organisation, Usage
from studio.conversations.models import Design, Message
from studio.engines import registry
from studio.engines.errors import EngineError
from studio.engines.own import Readiness
from studio.engines.providers.chat import ChatEngine
from studio.engines.providers.transport import Service
from tests.agents.publishing.shop import Visitor, published
from tests.agents.runtime.agents import SHOP, WORKFLOW, config
from tests.conversations.helpers import Talk
from tests.engines.providers import KEY, ChatServer
from tests.scripted import ScriptedEngine

BRIEF = "Help me run my bakery"


@pytest.fixture(autouse=True)
def engine(settings, monkeypatch):
    """Each answer costs 15 tokens. Only the engine is replaced, so the counting is real."""
    settings.WORK_RUNNER = "tests.conversations.helpers.IdleRunner"
    choice = registry.Choice(name="scripted", strong="big", fast="wee")
    monkeypatch.setattr(registry, "of_server", lambda: choice)
    engine = ScriptedEngine(Readiness={"answer": "ready"})
    monkeypatch.setattr(registry, "_engine", lambda choice: engine)
    return engine


def ask(session=None):
    session = session or registry.open_session(registry.configured())
    session.ask(Readiness, instruction="Answer.", text="Ready?")


def limit(organisation, **limits):
    Organisation.objects.filter(pk=organisation.pk).update(**limits)


def test_calls_are_counted_by_the_organisations_own_months(
    owner, api, api_as, outsider, monkeypatch
):
    owner.organisation.time_zone = "Pacific/Auckland"
    owner.organisation.save()
    for hour in (10, 11, 12):  # Auckland's February begins at 11:00 UTC.
        now = datetime(2030, 1, 31, hour, tzinfo=UTC)
        monkeypatch.setattr(timezone, "now", lambda now=now: now)
        ask()

    shown = api.get("/api/v1/usage").json()

    assert [tuple(month.values()) for month in shown["months"]] == [
        ("2030-02-01", 2, 20, 10, 0),
        ("2030-01-01", 1, 10, 5, 0),
    ]
    assert api_as(outsider).get("/api/v1/usage").json()["months"][0]["calls"] == 0


def test_a_cap_stops_work_that_is_under_way_until_it_is_raised(organisation, engine):
    session = registry.open_session(registry.configured())
    ask(session)
    limit(organisation, token_cap=30)
    ask(session)

    with pytest.raises(EngineError, match="monthly cap of 30 tokens"):
        ask(session)
    assert len(engine.requests) == 2
    limit(organisation, token_cap=31)
    ask(session)


@pytest.mark.parametrize(
    ("default", "allowance", "cap", "own_key", "stopped_by"),
    [
        (None, None, None, False, ""),
        (100, None, None, False, "allowance of 100"),
        (100, 101, None, False, ""),
        (None, 100, 9000, False, "allowance of 100"),
        (None, 0, None, True, ""),
        (None, 0, 150, True, "cap of 150"),
        (None, 9000, 150, False, "cap of 150"),
    ],
)
def test_the_allowance_limits_the_servers_engine_and_the_cap_limits_all(
    organisation, settings, default, allowance, cap, own_key, stopped_by
):
    Usage.objects.create(month=date(2020, 1, 1), own_key=False, input_tokens=9000)
    usage.record(organisation, own_key=False, input_tokens=60, output_tokens=40)
    usage.record(organisation, own_key=True, input_tokens=50, output_tokens=0)
    settings.MONTHLY_TOKENS = default
    organisation.token_allowance, organisation.token_cap = allowance, cap

    reason = usage.reason_to_stop(organisation, own_key=own_key)

    assert stopped_by in reason if stopped_by else not reason


def test_at_the_cap_a_turn_is_refused_before_it_starts_and_the_text_is_kept(owner, api, client_as):
    talk, client = Talk(api, "workspace", ""), client_as(owner)
    assert client.post("/settings/usage", {"tokens": 0}).status_code == 303

    refused = talk.post("messages", message=BRIEF)
    home = client.post("/", {"type": "workspace", "prompt": BRIEF})

    assert (refused.status_code, refused.json()["code"]) == (429, "cap_reached")
    assert "Settings → Usage" in refused.json()["message"]
    assert f"{BRIEF}</textarea>" in home.text
    assert (Design.objects.count(), Message.objects.count()) == (1, 0)
    assert "monthly cap" in api.get("/api/v1/usage").json()["paused"]

    client.post("/settings/usage", {"tokens": "", "csrfmiddlewaretoken": "x"})
    assert talk.post("messages", message=BRIEF).status_code == 202


def test_a_turn_that_needs_no_model_works_at_the_cap_and_asks_nothing_about_it(owner, api):
    talk = Talk(api, "page", "")
    limit(owner.organisation, token_cap=0)

    with CaptureQueriesContext(connection) as queries:
        answer = talk.post("messages", message="Undo that")

    assert answer.json()["turn"]["status"] == "done"
    assert not [query for query in queries if "accounts_usage" in query["sql"]]


@pytest.fixture
def provider(monkeypatch):
    """A hosted model, which an agent asks about every message."""
    with ChatServer({}) as server:
        hosted = ChatEngine(Service("The model server", KEY, f"{server.url}/v1", 10))
        monkeypatch.setattr(registry, "_engine", lambda choice: hosted)
        yield server


def test_a_visitor_hears_nothing_of_the_cap(owner, provider):
    visitor = Visitor(published(owner))
    limit(owner.organisation, token_cap=0)

    answer = visitor.say("Something rather odd happened with the thing from last week")

    assert "could not answer just now" in answer.text
    assert "tokens" not in answer.text + visitor.page().text + visitor.get().text
    assert "monthly cap" in Conversation.objects.get().error
    assert not provider.requests


def test_test_runs_and_background_runs_stop_at_the_cap(owner, provider):
    agent, worker = (create_agent(config(each), actor=owner) for each in (SHOP, WORKFLOW))
    case = Case(key="odd", title="Odd", requirement="Helps", goal="Helps", lines=["It broke"])
    agent.tests.create(key=case.key, content=case.model_dump(mode="json"), fingerprint="")
    tests, run = start_run(agent, actor=owner), try_input(worker, "Some text", actor=owner)
    limit(owner.organisation, token_cap=0)

    run_tests(str(tests.pk))
    run_workflow(str(run.pk))

    for job in (tests, run):
        job.refresh_from_db()
        assert (job.status, "monthly cap" in job.error) == ("failed", True)
    assert not provider.requests


def test_only_a_number_in_range_is_a_cap(owner, client_as):
    client = client_as(owner)

    for text in ("-1", "lots", "1" + "0" * 30):
        assert 'aria-invalid="true"' in client.post("/settings/usage", {"tokens": text}).text
    assert Organisation.objects.get().token_cap is None
