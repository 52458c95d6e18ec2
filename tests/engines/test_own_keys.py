"""An organisation's own provider, through its settings page and each real SDK."""

import logging
from dataclasses import replace

import pytest
from django.test import Client

from studio.accounts.models import Organisation
from studio.accounts.tenancy import acting_for
from studio.engines import registry
from studio.engines.errors import EngineError
from studio.engines.own import Readiness
from studio.engines.providers.catalogue import PROVIDERS
from studio.outbound import addresses
from tests.engines.providers import (
    KEY,
    PROVIDER_WORDS,
    ChatServer,
    Failure,
    MessagesServer,
    ResponsesServer,
    Said,
)

PAGE = "/settings/model"
READY = {"answer": "ready"}
SERVERS = {"anthropic": MessagesServer, "openai": ResponsesServer, "compatible": ChatServer}
EVERY_PROVIDER = pytest.mark.parametrize("server", SERVERS, indirect=True)


@pytest.fixture
def server(request, settings, monkeypatch):
    """`server.form` is what an owner would fill in."""
    name = getattr(request, "param", "compatible")
    settings.OUTBOUND_ALLOWED_NETWORKS = ["127.0.0.1"]
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with SERVERS[name](READY) as server:
        url = server.url + ("" if name == "anthropic" else "/v1")
        for each in ("anthropic", "openai"):
            monkeypatch.setitem(PROVIDERS, each, replace(PROVIDERS[each], url=url))
        server.form = {"provider": name, "address": url, "key": KEY, "strong": "big", "fast": "wee"}
        yield server


@pytest.fixture
def client(owner, client_as):
    return client_as(owner)


def ask(member, choice=None):
    with acting_for(Organisation.objects.get(pk=member.organisation_id)):
        session = registry.open_session(choice or registry.configured())
        return session.ask(Readiness, instruction="Answer.", text="Ready?").answer


@EVERY_PROVIDER
def test_a_key_is_tested_saved_and_used_by_its_organisation_alone(server, client, owner, outsider):
    assert "It works" in client.post(f"{PAGE}/test", server.form).text
    assert not Organisation.objects.exclude(own_engine={}).exists()
    assert "No language model" in client.get("/").text

    assert client.post(PAGE, server.form).status_code == 303

    assert ask(owner) == "ready"
    assert [asked.body["model"] for asked in server.requests] == ["big", "wee", "wee"]
    assert "No language model" not in client.get("/").text
    assert client.get("/healthz").json()["engine"]["name"] == "none"
    with pytest.raises(EngineError, match="No language model"):
        ask(outsider)


@EVERY_PROVIDER
def test_a_key_is_never_stored_shown_or_logged(server, client, owner, caplog):
    """The server quotes a wrong key in its refusal, as providers do."""
    caplog.set_level(logging.DEBUG)
    secret = "sk-a-secret-that-is-wrong"
    owner.user.is_superuser = True
    owner.user.save()
    form = server.form | {"key": secret}

    tested = client.post(f"{PAGE}/test", form)
    answers = [
        tested,
        client.post(PAGE, form | {"key": f"{secret}\nX"}),
        client.post(PAGE, form, follow=True),
        client.get(f"/admin/accounts/organisation/{owner.organisation_id}/change/"),
    ]
    with pytest.raises(EngineError, match="Settings → Model") as failure:
        ask(owner)

    assert [answer.status_code for answer in answers] == [422, 422, 200, 200]
    assert "did not accept" in tested.text
    seen = [answer.text for answer in answers]
    seen += [caplog.text, repr(failure.value), str(list(Organisation.objects.values()))]
    assert not [text for text in seen if secret in text or PROVIDER_WORDS in text]


@EVERY_PROVIDER
def test_nothing_of_the_operators_goes_with_an_organisations_request(server, client, monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID", "ANTHROPIC_AUTH_TOKEN"):
        monkeypatch.setenv(name, "the-operators")
    for name in ("OPENAI_CUSTOM_HEADERS", "ANTHROPIC_CUSTOM_HEADERS"):
        monkeypatch.setenv(name, "X-Gateway: the-operators")
    sent, answer_to = [], server.answer_to
    server.answer_to = lambda *request: sent.append(str(request[1])) or answer_to(*request)

    assert "It works" in client.post(f"{PAGE}/test", server.form).text
    assert "the-operators" not in "".join(sent)


def test_a_saved_key_goes_to_no_other_address(server, client, owner):
    client.post(PAGE, server.form)
    client.post(PAGE, server.form | {"key": "", "fast": "other"})
    assert ask(owner) == "ready"

    with ChatServer(READY) as other:
        moved = server.form | {"key": "", "address": f"{other.url}/v1"}
        assert "did not accept" in client.post(f"{PAGE}/test", moved).text
    assert "Enter your OpenAI API key" in client.post(PAGE, {"provider": "openai"}).text


def test_an_address_is_guarded_when_saved_and_at_every_call(
    server, client, owner, settings, monkeypatch
):
    monkeypatch.setattr(addresses, "resolve", lambda host: [addresses.ip_address("127.0.0.1")])
    client.post(PAGE, server.form | {"address": f"http://models.test:{server.server_port}/v1"})
    with ChatServer(READY) as other:
        server.answers = Failure(307, headers={"Location": other.url + other.route})
        with pytest.raises(EngineError, match="status 307"):
            ask(owner)
        assert not other.requests

    settings.OUTBOUND_ALLOWED_NETWORKS = []

    assert "private network" in client.post(PAGE, server.form).text
    with pytest.raises(EngineError, match="private network"):
        ask(owner)
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (Failure(404), "no model called “big”"),
        (Failure(429, "insufficient_quota"), "no credit"),
        (Failure(500), "busy"),
        (Said("Sure!"), "structured output"),
    ],
)
def test_a_failed_test_says_why_at_once(server, client, answer, words):
    server.answers = answer

    assert words in client.post(f"{PAGE}/test", server.form).text
    assert len(server.requests) == 1


def test_a_design_waits_when_its_key_is_removed_until_an_owner_moves_it(
    server, client, api, owner, settings
):
    def start(key):
        body = {"type": "workspace", "prompt": "", "creation_key": key}
        return f"/designs/{api.post('/api/v1/designs', body).json()['id']}"

    settings.ENGINE, settings.OPENAI_API_KEY = "openai", KEY
    settings.OPENAI_BASE_URL = server.form["address"]
    start("on the server's")
    client.post(PAGE, server.form)
    design = start("on our own")
    assert "1 design began on another model" in client.get(PAGE).text

    client.post(f"{PAGE}/remove")

    assert "has since been removed" in client.get(design).text
    with pytest.raises(EngineError, match="has since been removed"):
        ask(owner, registry.Choice(name="compatible", strong="big", fast="wee", own=True))
    assert not server.requests
    assert "Moved 1 design." in client.post(f"{PAGE}/move-designs", follow=True).text
    assert "has since been removed" not in client.get(design).text


def test_a_key_that_can_no_longer_be_read_says_what_to_do(server, client, owner, settings):
    client.post(PAGE, server.form)
    settings.SECRET_KEY = "another key"
    client = Client()
    client.force_login(owner.user)

    assert "enter it again" in client.get("/").text
    assert "Set it again" in client.post(f"{PAGE}/test", server.form | {"key": ""}).text
