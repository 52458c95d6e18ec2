"""Every socket in routes.txt, and the MCP address, which Django's own routes do not include."""

import json
import re

import pytest
from asgiref.sync import async_to_sync
from channels.routing import URLRouter
from channels.testing import HttpCommunicator

from builder.agents.mcp import tokens
from config import asgi
from studio.accounts.middleware import SESSION_KEY
from studio.accounts.models import Member, Role
from studio.accounts.tenancy import acting_for
from studio.conversations.designs import create_design
from tests.conftest import seat_user
from tests.conversations.helpers import Talk, work
from tests.conversations.test_streaming import PATIENCE, bearer, cookie, hear
from tests.isolation.routes import listed, served
from tests.records.plans import Built, sales

SOCKETS = [route for route in listed() if route.method == "SOCKET"]
NO_TOKEN, NOT_FOUND = 4401, 4404


def test_every_socket_is_listed():
    router = asgi.sockets
    while not isinstance(router, URLRouter):
        router = router.inner
    ours = {re.sub("<[^>]*>", "{}", f"/{route}") for route in served(router.routes)}

    assert {re.sub(r"\{\w+\}", "{}", route.path) for route in SOCKETS} == ours


@pytest.mark.django_db(transaction=True)
def test_every_socket_turns_away_those_it_is_not_for(owner, outsider, api, client_as):
    """Sockets read on threads of their own, so they have a small world that is committed."""
    world = {"design": Talk(api, "workspace", "A bakery").id}
    work()
    world["workspace"] = Built(sales(), owner).workspace.pk
    elsewhere = seat_user(outsider.organisation, owner.user, Role.OWNER)
    Member.objects.filter(pk=owner.pk).update(role=Role.VIEWER)

    def signed_in(member):
        client = client_as(member)
        session = client.session
        session[SESSION_KEY] = member.organisation_id
        session.save()
        return cookie(client)

    for route in SOCKETS:
        url = f"{route.path.format(**world)}?after=0"
        assert route.allowed == "viewer", "A socket only reports."
        assert hear(url, {}, 1) == [NO_TOKEN], route
        for proof in (bearer, signed_in):
            assert hear(url, proof(elsewhere), 1) == [NOT_FOUND], route
            assert hear(url, proof(owner), 1)[0] not in (NO_TOKEN, NOT_FOUND, 4503), route


@async_to_sync
async def ask_mcp(headers, method="POST", **call):
    message = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call}
    accepted = {"accept": "application/json, text/event-stream", "content-type": "application/json"}
    pairs = [
        (k.encode(), v.encode()) for k, v in ({"host": "localhost"} | accepted | headers).items()
    ]
    asked = HttpCommunicator(asgi.application, method, "/mcp", json.dumps(message).encode(), pairs)
    return await asked.get_response(PATIENCE)


@pytest.mark.django_db(transaction=True)
def test_mcp_takes_only_an_assistants_token(owner, viewer, outsider, client_as):
    design, _ = create_design(type="chat", prompt="", creation_key="k", actor=owner)
    assistant = f"Bearer {tokens.connect(design, actor=owner)}"

    for headers in ({}, bearer(outsider), bearer(viewer), cookie(client_as(owner))):
        assert {ask_mcp(headers, method)["status"] for method in ("GET", "POST", "DELETE")} == {401}
    with acting_for(None):
        assert tokens.holder_of(assistant).design_id == design.pk
    seat_user(outsider.organisation, owner.user, Role.OWNER)
    owner.delete()
    assert ask_mcp({"authorization": assistant})["status"] == 401
