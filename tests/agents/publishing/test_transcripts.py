import json
import re
from base64 import b64decode, b64encode
from hmac import digest
from unittest import mock

import pytest
from django.db import DatabaseError, connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from builder.agents.publishing import api_urls, urls
from builder.agents.runtime import conversations, replying
from builder.agents.runtime.models import Conversation
from studio.outbound import tasks
from studio.outbound.models import Delivery
from tests.agents.publishing.shop import A_PERSON, WHERE, Visitor, published
from tests.outbound.receiver import receiving


@pytest.fixture
def base(agent):
    return f"/api/v1/agents/{agent.pk}"


@pytest.fixture
def desk(settings, api, base):
    with receiving(settings) as desk:
        desk.secret = api.put(f"{base}/publication/webhook", {"url": desk.url}).json()["secret"]
        yield desk


def deliver():
    for delivery in Delivery.objects.filter(status="waiting").order_by("created_at"):
        Delivery.objects.update(due_at=timezone.now())
        tasks.deliver(str(delivery.pk))


def test_a_handover_is_signed_retried_and_followed_by_the_contact(desk, visitor):
    assert visitor.post("contact", contact="Too early").status_code == 409
    visitor.say(A_PERSON)
    desk.statuses = [503]
    deliver()
    visitor.post("contact", contact="07700 900123")
    deliver()

    first, (headers, body), last = desk.calls
    signed = f"{headers['webhook-id']}.{headers['webhook-timestamp']}.".encode() + body
    expected = b64encode(digest(b64decode(desk.secret.removeprefix("whsec_")), signed, "sha256"))
    assert headers["webhook-signature"] == f"v1,{expected.decode()}"
    assert first[0]["webhook-id"] == headers["webhook-id"]
    event = json.loads(body)
    assert event["type"] == "conversation.escalated"
    assert event["data"]["summary"] == Conversation.objects.get().summary != ""
    assert event["data"]["conversation"]["url"].endswith(f"/conversations/{visitor.id}")
    assert json.loads(last[1])["data"]["contact"] == "07700 900123"


def test_a_handover_and_its_event_are_saved_together_or_not_at_all(desk, visitor):
    with mock.patch.object(Delivery, "save", side_effect=DatabaseError):
        assert visitor.say(A_PERSON).status_code == 503
    assert not visitor.get().json()["escalated"]

    assert visitor.post("retry").json()["escalated"]
    assert Delivery.objects.count() == 1  # Nothing that waits for a commit has run.


def test_a_webhook_that_is_no_longer_allowed_fails_and_the_handover_stands(desk, visitor, settings):
    settings.OUTBOUND_ALLOWED_NETWORKS = []

    assert visitor.say(A_PERSON).json()["escalated"]
    deliver()

    assert "private network" in Delivery.objects.get(status="failed").problem
    assert not desk.calls


def test_a_try_out_tells_nobody(desk, agent, owner, django_capture_on_commit_callbacks):
    talk = conversations.start_try_out(agent, actor=owner)
    with django_capture_on_commit_callbacks(execute=True):
        conversations.send(talk, A_PERSON, wait=True)

    assert talk.escalated
    assert not Delivery.objects.exists()


def test_the_test_event_reports_what_the_receiver_said(desk, api, base):
    desk.statuses = [500]

    outcomes = [api.post(f"{base}/publication/webhook/test").json() for _ in range(2)]

    assert [each["problem"] for each in outcomes] == ["It answered 500.", ""]
    assert api.get(f"{base}/publication/webhook").json() == {"url": desk.url, "secret": None}


def test_an_undelivered_event_can_be_resent_and_goes_with_its_transcript(
    desk, api, base, visitor, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        visitor.say(A_PERSON)
    desk.statuses = [410]
    deliver()

    assert api.post(f"{base}/publication/webhook/resend").json() == {"count": 1}
    assert Delivery.objects.get().status == "waiting"
    assert api.delete(f"{base}/transcripts/{visitor.id}").status_code == 204
    assert not Delivery.objects.exists()
    assert visitor.get().status_code == 404


def test_transcripts_are_filtered_searched_and_kept_apart_from_try_outs(api, base, agent, owner):
    content, upset = Visitor(agent), Visitor(agent)
    content.say(WHERE)
    upset.say(A_PERSON)
    conversations.start_try_out(agent, actor=owner)

    def found(query=""):
        return [each["id"] for each in api.get(f"{base}/transcripts?{query}").json()["results"]]

    assert found() == [upset.id, content.id]
    assert found("escalated=true") == [upset.id]
    assert found("escalated=false") == found("search=a1001") == [content.id]
    assert api.post(f"{base}/conversations/{content.id}/test").json()["case"]["lines"] == [WHERE]


def test_the_list_takes_as_many_queries_for_many_as_for_one(agent, owner, client_as):
    client, counts = client_as(owner), []
    for more in (1, 5):
        for _ in range(more):
            Visitor(agent).start()
        with CaptureQueriesContext(connection) as queries:
            assert "Nothing was said" in client.get(f"/agents/{agent.pk}/conversations").text
        counts.append(len(queries))

    assert counts[0] == counts[1]


def test_a_member_answers_a_consultation_but_never_speaks_as_the_customer(
    api, base, agent, visitor, owner, client_as
):
    visitor.start()
    call = f"/agents/{agent.pk}/calls/{visitor.id}"
    refused = [
        client_as(owner).post(f"{call}/say", {"message": "Yes"}),
        api.post(f"{base}/conversations/{visitor.id}/messages", {"message": "Yes"}),
        api.post(f"{base}/transcripts/{visitor.id}/verification", {"verified_as": "ada"}),
    ]
    assert {each.status_code for each in refused} == {403}

    api.post(f"{base}/transcripts/{visitor.id}/answer", {"message": "Ready on Friday."})
    replying.make_reply(visitor.id)

    lines = visitor.get().json()["lines"]
    assert [line["speaker"] for line in lines] == ["agent", "agent"]
    assert lines[-1]["text"].endswith("Ready on Friday.")


def test_a_help_desk_drives_a_published_copilot(api, owner):
    base = f"/api/v1/agents/{published(owner, 'copilot').pk}"
    call = api.post(f"{base}/transcripts").json()["id"]

    assert api.post(f"{base}/conversations/{call}/messages", {"message": WHERE}).json()[
        "needs_verification"
    ]
    vouched = api.post(f"{base}/transcripts/{call}/verification", {"verified_as": "ada"}).json()

    assert (vouched["version"], vouched["verified_as"]) == (1, "ada")
    assert "has shipped" in vouched["lines"][-1]["text"]


def test_outsiders_find_nothing_and_viewers_change_nothing(
    agent, visitor, outsider, viewer, api_as, client_as
):
    visitor.start()
    values = {
        "agent_id": agent.pk,
        "talk_id": visitor.id,
        "conversation_id": visitor.id,
        "number": 1,
        "how": "say",
    }

    def statuses(member, methods):
        for module, prefix, client in (
            (urls, "/", client_as(member)),
            (api_urls, "/api/v1/", api_as(member)),
        ):
            for route in (str(each.pattern) for each in module.urlpatterns):
                if route.startswith("agents/"):
                    url = prefix + re.sub(r"<\w+:(\w+)>", lambda part: str(values[part[1]]), route)
                    yield from (getattr(client, method)(url).status_code for method in methods)

    writing = ("post", "put", "patch", "delete")
    assert set(statuses(outsider, ("get", *writing))) == {404, 405}
    assert set(statuses(viewer, writing)) == {403, 405}
    for page in ("publish", "publish/versions/1", f"conversations/{visitor.id}"):
        assert client_as(viewer).get(f"/agents/{agent.pk}/{page}").status_code == 200
