import asyncio
import json

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from channels.testing import WebsocketCommunicator
from django.conf import settings

from config.asgi import application
from studio.accounts.tokens import issue_token
from studio.conversations import streams
from studio.conversations.run import NewGate
from tests.conversations.helpers import work

pytestmark = pytest.mark.django_db(transaction=True)

PATIENCE = 20
WHOLE_TURN = [
    "assistant:agent",
    "assistant:activity",
    "assistant:tool_start",
    "assistant:tool_result",
    "assistant:confirmation_required",
    "assistant:done",
]


@pytest.fixture(autouse=True)
def busy_turn(echo):
    def step(run):
        run.note("Reading")
        run.start("a", "plan_fields", "Designing")
        run.finish("a")
        run.conclude("Look", gate=NewGate("plan", {"plan": {}}))

    echo.step = step


def bearer(member):
    return {"authorization": f"Bearer {issue_token(member, 'socket')}"}


def cookie(client, origin="http://testserver"):
    session = client.cookies[settings.SESSION_COOKIE_NAME].value
    return {"cookie": f"{settings.SESSION_COOKIE_NAME}={session}", "origin": origin}


@async_to_sync
async def hear(path, headers, count, meanwhile=None):
    """The first messages on a socket. `meanwhile` runs once the first has come."""
    pairs = [(k.encode(), v.encode()) for k, v in {"host": "testserver", **headers}.items()]
    socket = WebsocketCommunicator(application, path, pairs)
    await socket.connect(PATIENCE)
    heard = [await socket.receive_output(PATIENCE)]
    if meanwhile:
        await sync_to_async(meanwhile)()
    heard += [await socket.receive_output(PATIENCE) for _ in range(count - 1)]
    await socket.disconnect(timeout=PATIENCE)
    return [json.loads(each["text"]) if "text" in each else each["code"] for each in heard]


def test_a_socket_hears_a_turn_as_it_happens(talk, owner, monkeypatch):
    monkeypatch.setattr(streams, "HEARTBEAT_SECONDS", 600)  # Only a nudge can wake it in time.

    events = hear(f"{talk.url}/socket?after=0", bearer(owner), 6, meanwhile=work)

    assert [event["type"] for event in events] == WHOLE_TURN
    assert [event["number"] for event in events] == [1, 2, 3, 4, 5, 6]
    assert events[4]["gate"] == talk.design["gate"]


def test_a_socket_that_comes_back_gets_just_what_it_missed(talk, owner):
    work()

    events = hear(f"{talk.url}/socket?after=4", bearer(owner), 2)

    assert [event["number"] for event in events] == [5, 6]


def test_the_pages_socket_carries_numbers_and_no_text(talk, owner, client_as):
    work()

    assert hear(f"/designs/{talk.id}/socket?after=0", cookie(client_as(owner)), 1) == [6]


@pytest.mark.parametrize("who", ["editor", "outsider"])
def test_sockets_close_as_not_found_for_anyone_else(request, who, talk, client_as):
    other = request.getfixturevalue(who)

    assert hear(f"{talk.url}/socket?after=0", bearer(other), 1) == [4404]
    assert hear(f"/designs/{talk.id}/socket?after=0", cookie(client_as(other)), 1) == [4404]


def test_sockets_need_a_token_or_our_own_page(talk, owner, client_as):
    path = f"{talk.url}/socket?after=0"

    assert hear(path, {}, 1) == [4401]
    assert hear(path, {"authorization": "Bearer wrong"}, 1) == [4401]
    assert hear(path, cookie(client_as(owner), origin="http://other.example"), 1) == [4401]


def test_a_socket_closes_when_its_design_is_deleted(talk, owner):
    heard = hear(f"{talk.url}/socket?after=0", bearer(owner), 2, lambda: talk.api.delete(talk.url))

    assert heard[1] == 4404


def test_a_socket_closes_when_its_token_is_revoked(talk, owner):
    def revoke_and_work():
        owner.tokens.all().delete()
        work()

    assert hear(f"{talk.url}/socket?after=0", bearer(owner), 2, revoke_and_work)[1] == 4401


def test_ndjson_beats_while_all_is_quiet_and_ends_with_the_turn(api, monkeypatch):
    monkeypatch.setattr(streams, "HEARTBEAT_SECONDS", 0.1)
    body = {"type": "echo", "prompt": "Hello", "creation_key": "once"}
    response = api.post("/api/v1/designs", body, HTTP_ACCEPT="application/x-ndjson")

    @async_to_sync
    async def read():
        types = []
        async with asyncio.timeout(PATIENCE):
            async for line in response.streaming_content:
                types.append(json.loads(line)["type"])
                if len(types) == 2:
                    await sync_to_async(work)()
        return types

    types = read()

    assert response["Content-Type"] == "application/x-ndjson"
    assert types[1] == "heartbeat"
    assert [each for each in types if each != "heartbeat"] == WHOLE_TURN


def test_a_refused_stream_is_an_ordinary_error(talk):
    body = {"request_id": "next", "message": "Hurry"}

    response = talk.api.post(f"{talk.url}/messages", body, HTTP_ACCEPT="application/x-ndjson")

    assert (response.status_code, json.loads(response.content)["code"]) == (409, "turn_running")


@pytest.mark.parametrize(
    ("proxy", "host", "origin", "is_heard"),
    [
        (False, "testserver:8000", "http://testserver:8000", True),
        (False, "testserver:8000", "http://testserver:9000", False),
        (False, "testserver", "null", False),
        (False, "other.example", "http://other.example", False),
        (True, "testserver", "https://testserver", True),
        (True, "testserver:443", "https://testserver", True),
        (True, "testserver", "http://testserver", False),
    ],
)
def test_a_cookie_opens_a_socket_only_from_our_own_origin(
    talk, owner, client_as, settings, proxy, host, origin, is_heard
):
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if proxy else None
    headers = cookie(client_as(owner), origin) | {"host": host}

    assert hear(f"/designs/{talk.id}/socket?after=0", headers, 1) == [1 if is_heard else 4401]


@pytest.mark.parametrize("ending", ["signed out", "new password", "removed"])
def test_a_pages_socket_closes_with_its_session(talk, owner, client_as, ending):
    client = client_as(owner)

    def end_and_work():
        if ending == "signed out":
            client.post("/sign-out")
        elif ending == "removed":
            owner.delete()
        else:
            owner.user.set_password("another long password")
            owner.user.save()
        work()

    heard = hear(f"/designs/{talk.id}/socket?after=0", cookie(client), 2, end_and_work)

    assert heard[1] in (4401, 4404)
