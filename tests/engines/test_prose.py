"""Pictures and web search, through the real SDKs."""

import base64

import pytest

from studio.engines.errors import EngineError
from studio.engines.local.engine import LocalEngine
from studio.engines.prose import Link
from studio.engines.providers.chat import ChatEngine
from studio.engines.providers.messages import MessagesEngine
from studio.engines.providers.responses import ResponsesEngine
from studio.engines.providers.transport import Service
from studio.engines.session import ModelSession
from tests.engines.providers import KEY, Asked, ChatServer, MessagesServer, ResponsesServer, Said

PICTURE = b"\x89PNG and so on"
PAGE = {"url": "https://example.com/returns", "title": "Returns"}


class Prose:
    def read(self, body):
        assert not body.keys() & {"output_config", "response_format", "text"}
        return Asked(body, "", "", {})

    read_talk = read


class Chat(Prose, ChatServer):
    engine, prefix = ChatEngine, "/v1"


class Messages(Prose, MessagesServer):
    engine, prefix = MessagesEngine, ""

    def wrap(self, said):
        message = super().wrap(said)
        message["content"][-1]["citations"] = [PAGE | {"type": "web_search_result_location"}] * 2
        return message


class Responses(Prose, ResponsesServer):
    engine, prefix = ResponsesEngine, "/v1"

    def wrap(self, said):
        response = super().wrap(said)
        cited = [PAGE, {"url": "javascript:alert(1)", "title": "Not a page"}]
        notes = [page | {"type": "url_citation"} for page in cited]
        response["output"][-1]["content"][0]["annotations"] = notes
        return response


def session_of(engine):
    return ModelSession(engine, {"strong": "strong", "fast": "fast"})


def session_on(server):
    return session_of(server.engine(Service("It", KEY, server.url + server.prefix, 30)))


@pytest.mark.parametrize("provider", [Chat, Messages, Responses])
def test_a_hosted_model_is_shown_the_picture_and_its_words_come_back(provider):
    with provider(Said("Open 9 to 5")) as server:
        session = session_on(server)

        assert session.read_picture(PICTURE, "image/png") == "Open 9 to 5"

    assert base64.b64encode(PICTURE).decode() in str(server.requests[0].body)
    assert session.usage.calls == 1


@pytest.mark.parametrize("provider", [Messages, Responses])
def test_a_search_gives_its_findings_and_each_page_once(provider):
    with provider(Said("Shops ask for the order number.")) as server:
        findings = session_on(server).search("How shops take returns")

    assert findings.text == "Shops ask for the order number."
    assert findings.links == [Link(PAGE["title"], PAGE["url"])]
    assert server.requests[0].body["tools"][0]["type"].startswith("web_search")


def test_the_operator_can_switch_search_off(settings):
    settings.WEB_SEARCH = False

    assert not session_of(MessagesEngine(Service("It", KEY, "", 30))).can_search


def test_the_local_model_says_that_it_cannot_see():
    session = session_of(LocalEngine())

    assert not (session.can_see or session.can_search)
    with pytest.raises(EngineError, match="cannot see"):
        session.read_picture(PICTURE, "image/png")
