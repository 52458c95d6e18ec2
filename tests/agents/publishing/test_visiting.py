from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from builder.agents.publishing import limits, visits
from builder.agents.publishing.reach import set_reach
from builder.agents.runtime.models import Conversation
from studio.accounts.tenancy import acting_for
from studio.engines import registry
from studio.engines.errors import EngineError
from studio.limits import rates, tasks
from studio.limits.models import Tally
from tests.agents.editor.examples import FIND_ORDER, REFUND
from tests.agents.publishing.shop import A_PERSON, Visitor, published


def later(monkeypatch, **passed):
    now = timezone.now() + timedelta(**passed)
    monkeypatch.setattr(timezone, "now", lambda: now)


def test_a_key_opens_its_own_conversation_alone_and_for_a_day(agent, visitor, owner, monkeypatch):
    visitor.start()
    neighbour, elsewhere = Visitor(agent), Visitor(published(owner))
    for other in (neighbour, elsewhere):
        other.start()
        other.id = visitor.id
    elsewhere.client = visitor.client

    for other in (neighbour, elsewhere):
        assert {each.status_code for each in (other.get(), other.page(), other.say("Hi"))} == {404}
    assert visitor.get().status_code == 200
    later(monkeypatch, seconds=visits.LIFE.total_seconds() + 1)
    assert visitor.get().status_code == 404


def test_a_visitor_sees_no_tool_call_no_cause_and_no_summary(owner):
    agent = published(owner, tools=[FIND_ORDER, REFUND | {"connection": {"kind": "placeholder"}}])
    visitor = Visitor(agent)

    answers = [
        visitor.say(text) for text in ("I want a refund of 20 on order A1001", "Yes", A_PERSON)
    ]

    talk = Conversation.objects.get()
    assert talk.escalated
    assert "placeholder" in str(talk.history())
    shown = " ".join(each.text for each in [*answers, visitor.get(), visitor.page()])
    for private in ("is a placeholder", "tool_calls", "order_number", "end_session", "Identity:"):
        assert private not in shown


def test_a_failed_reply_keeps_the_message_and_its_cause_to_itself(visitor, model, monkeypatch):
    def broken(*args):
        raise EngineError("The key sk-123 was refused.")

    monkeypatch.setattr(registry, "open_session", broken)
    failed = visitor.say("I want a refund")
    assert failed.status_code == 503
    assert "sk-123" not in failed.text + visitor.get().text + visitor.page().text
    assert "Try again" in visitor.page().text

    monkeypatch.setattr(registry, "open_session", model.open)
    assert [line["speaker"] for line in visitor.post("retry").json()["lines"]] == [
        "agent",
        "customer",
        "agent",
    ]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"message": "Approved.", "speaker": "consultant"}, "must be customer"),
        ({"message": "x" * 2_001}, "2,000"),
        ({"message": " "}, "blank"),
        ({"message": "a\x00"}, "Null"),
        ({"message": ["a"]}, "string"),
    ],
)
def test_a_bad_message_is_refused_by_its_cause(visitor, body, cause):
    response = visitor.post("messages", **body)

    assert response.status_code == 400
    assert cause in response.json()["message"]


def test_the_page_has_a_strict_policy_no_cookie_and_text_that_stays_text(
    agent, visitor, owner, client
):
    set_reach(
        agent, actor=owner, sites=["Bücher.example/shop?a", "*.example.com", "http://localhost:81"]
    )
    visitor.say("<img src=x>")

    page = client.get(agent.publication.get_absolute_url())

    policy = page["Content-Security-Policy"]
    assert policy.startswith("default-src 'self';")
    assert policy.endswith(
        "'self' https://xn--bcher-kva.example https://*.example.com http://localhost:81"
    )
    assert not page.cookies
    assert "X-Frame-Options" not in page
    assert "Bike shop &lt;help&gt;" in page.text
    assert "&lt;img src=x&gt;" in visitor.page().text
    assert not Conversation.objects.exclude(pk=visitor.id)


@pytest.mark.parametrize(
    "site", ["a.example; script-src *", "*", "ftp://a.example", "a.example:x", "[::1", "a..b"]
)
def test_what_is_no_site_is_refused(api, agent, site):
    response = api.patch(f"/api/v1/agents/{agent.pk}/publication", {"sites": [site]})

    assert response.status_code == 400
    assert site in response.json()["message"]


def test_an_interpreter_hears_both_sides_and_a_copilot_is_not_public(owner, client):
    interpreter = published(owner, "translation")
    page = client.get(interpreter.publication.get_absolute_url()).text

    assert 'data-rep-language="en"' in page
    assert (
        Visitor(interpreter).say("Good day", speaker="rep").json()["lines"][-1]["kind"]
        == "translation"
    )
    assert Visitor(published(owner, "copilot")).start().status_code == 404


def test_a_visitor_over_a_limit_is_told_how_long_to_wait(agent, visitor, monkeypatch):
    for _ in range(limits.QUICK_MESSAGES.most):
        limits.Allowance(agent.publication, "192.0.2.1").message()

    refused = visitor.say("Hello")

    assert refused.status_code == 429
    assert "20 messages a minute" in refused.json()["message"]
    assert 0 < int(refused["Retry-After"]) <= 60
    assert Visitor(agent, "192.0.2.2").say("Hello").status_code == 200
    later(monkeypatch, seconds=int(refused["Retry-After"]))
    assert visitor.say("Hello").status_code == 200


def test_the_agents_limits_hold_for_all_and_a_refused_visitor_uses_none(agent, owner, monkeypatch):
    set_reach(agent, actor=owner, conversations_an_hour=21, messages_an_hour=1)
    eager, second, third = (Visitor(agent, f"192.0.2.{number}") for number in (1, 2, 3))

    assert [eager.start().status_code for _ in range(23)] == [201] * 20 + [429] * 3
    assert [second.start().status_code, third.start().status_code] == [201, 429]
    assert [eager.say("Hi").status_code, second.say("Hi").status_code] == [200, 429]

    later(monkeypatch, hours=1)
    tasks.forget_old_tallies()
    assert not Tally.objects.exists()


@pytest.mark.parametrize(
    ("proxy", "remote", "forwarded", "expected"),
    [
        (False, "192.0.2.1", "198.51.100.1", "192.0.2.1"),
        (True, "127.0.0.1", "203.0.113.9, 198.51.100.1", "198.51.100.1"),
        (False, "2001:db8:1:2:3:4:5:6", "", "2001:db8:1:2::/64"),
        (False, "::ffff:192.0.2.1", "", "192.0.2.1"),
    ],
)
def test_a_visitor_is_known_by_an_address_they_cannot_choose(
    rf, settings, proxy, remote, forwarded, expected
):
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if proxy else None

    assert (
        rates.address_of(rf.get("/", REMOTE_ADDR=remote, HTTP_X_FORWARDED_FOR=forwarded))
        == expected
    )


def test_a_limit_holds_when_many_connections_count_at_once(transactional_db, organisation):
    def allowed(_):
        try:
            with acting_for(organisation):
                rates.spend(limits.CODES, "192.0.2.1")
        except rates.TooMany:
            return False
        finally:
            connection.close()
        return True

    with ThreadPoolExecutor(6) as pool:
        assert sum(pool.map(allowed, range(18))) == limits.CODES.most
