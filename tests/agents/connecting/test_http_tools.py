import json
from datetime import date

import pytest

from builder.agents.connecting.models import Secret
from builder.agents.connecting.secrets import set_secret
from builder.agents.parsing import parse
from builder.agents.shapes.tools import Tool
from builder.agents.tools.connections import Context, ToolFailed, run_tool
from builder.agents.tools.http import http_problems
from studio.errors import Invalid
from studio.outbound import calls
from tests.engines.providers import Loopback, QuietHandler

KEY = "Bearer shop-key-123"
INPUTS = [{"name": "order", "required": False}, {"name": "amount", "type": "number"}]


class Handler(QuietHandler):
    def answer(self):
        body = self.rfile.read(int(self.headers["Content-Length"] or 0))
        self.server.got.append((self.path, self.headers["Authorization"], body))
        status, reply = self.server.reply
        self.begin(status, {"Content-Length": len(reply)})
        self.wfile.write(reply.encode())

    do_GET = do_POST = answer


@pytest.fixture
def shop(settings, organisation):
    settings.OUTBOUND_ALLOWED_NETWORKS = ["127.0.0.1"]
    with Loopback(Handler) as server:
        server.got, server.reply = [], (200, "{}")
        yield server


def tool(url, *, changes=False, gated=False, **http):
    guards = {"changes_something": changes, "requires_verification": gated}
    connection = {"kind": "http", "url": url} | http
    named = {"name": "orders", "description": "", "parameters": INPUTS}
    return parse(Tool, named | guards | {"connection": connection})


def run(tool, *, live=False, subject="", **arguments):
    return run_tool(tool, arguments, Context(date(2026, 3, 1), live=live, subject=subject))


def test_inputs_are_sent_and_the_answer_is_read(shop, owner):
    set_secret("shop", server=shop.url, value=KEY, actor=owner)
    shop.reply = 200, '{"order": {"items": [{"price": 10.50}]}}'
    mapping = {"read": {"price": "order.items.0.price"}, "message": "{order} cost {price}."}

    result = run(
        tool(shop.url + "/orders/{order}", secret="shop", **mapping), order="A1", amount="2"
    )

    assert shop.got == [("/orders/A1?amount=2", KEY, b"")]
    assert (result["message"], result["ok"], result["mock"]) == ("A1 cost 10.50.", True, False)


def test_a_customers_words_cannot_leave_their_place_in_the_address(shop):
    orders = tool(shop.url + "/orders/{order}")

    run(orders, order="../admin?all=1#")
    with pytest.raises(ToolFailed, match="only dots"):
        run(orders, order="..")

    assert [path for path, *_ in shop.got] == ["/orders/..%2Fadmin%3Fall%3D1%23"]


def test_a_change_is_sent_only_when_live_and_for_the_verified_customer(shop):
    send = {"refund.amount": "{amount}", "customer": "{verified_customer}"}
    refund = tool(shop.url, method="POST", send=send, changes=True, gated=True)

    assert run(refund, subject="ada", amount="7.5")["mock"] and not shop.got
    assert run(refund, subject="ada", live=True, amount="7.5")["external_changes"]
    with pytest.raises(ToolFailed, match="nobody has proved"):
        run(refund, live=True, amount="7.5", verified_customer="ada")

    [(_, _, body)] = shop.got
    assert json.loads(body) == {"refund": {"amount": 7.5}, "customer": "ada"}


def test_not_found_is_an_answer_and_no_success(shop):
    shop.reply = 404, ""

    result = run(tool(shop.url, not_found="No order {order}."), order="A1")

    assert (result["ok"], result["message"]) == (False, "No order A1.")


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ((401, ""), "secret"),
        ((302, ""), "Redirects"),
        ((500, ""), "500"),
        ((200, "<html>"), "not JSON"),
        ((200, '{"state": 1}'), "no “status”"),
    ],
)
def test_a_system_that_fails_is_named_as_the_cause(shop, reply, cause):
    shop.reply = reply

    with pytest.raises(ToolFailed, match=cause):
        run(tool(shop.url, read={"status": "status"}))


def test_a_secret_goes_to_its_own_server_only_and_never_comes_back(shop, owner):
    set_secret("shop", server=shop.url, value=KEY, actor=owner)
    set_secret("other", server="https://api.example.com/v1", value=KEY, actor=owner)
    shop.reply = 200, json.dumps({"echo": KEY})

    with pytest.raises(ToolFailed, match=r"is for https://api\.example\.com,"):
        run(tool(shop.url, secret="other"))
    assert not shop.got
    assert run(tool(shop.url, secret="shop"))["echo"] == "Bearer [secret]"


def test_a_private_address_is_refused_before_anything_is_sent(shop, settings, monkeypatch):
    settings.OUTBOUND_ALLOWED_NETWORKS = []
    monkeypatch.setattr(calls, "call", pytest.fail)

    with pytest.raises(ToolFailed, match="SAYSO_ALLOWED_NETWORKS"):
        run(tool(shop.url))


@pytest.mark.parametrize(
    "url", ["ftp://a.example", "https://{order}.example", "https://a:b@c.example"]
)
def test_an_address_that_cannot_be_trusted_is_not_saved(url):
    with pytest.raises(Invalid):
        tool(url)


def test_a_tool_that_could_slip_past_a_guard_is_not_saved():
    careless = tool("https://a.example/{verified_customer}/{oder}", method="DELETE")

    assert len(list(http_problems(careless))) == 3


def test_a_secret_is_stored_sealed_and_is_its_organisations(api, api_as, viewer, outsider):
    route, sent = "/api/v1/agent-secrets", {"server": "https://a.example", "value": KEY}

    assert "shop-key" not in api.put(f"{route}/shop", sent).text + api.get(route).text
    assert "shop-key" not in Secret.objects.get().sealed
    assert api_as(viewer).put(f"{route}/shop", sent).status_code == 403
    assert api_as(outsider).delete(f"{route}/shop").status_code == 404
    assert api.delete(f"{route}/shop").status_code == 204


def test_the_page_keeps_a_secret_without_ever_showing_it(client_as, owner):
    client, sent = client_as(owner), {"name": "Shop key", "value": KEY}

    refused = client.post("/agents/secrets", sent | {"server": "shop"})
    saved = client.post("/agents/secrets", sent | {"server": "https://a.example"}, follow=True)

    assert refused.status_code == 400 and "shop_key" in saved.text
    assert "shop-key" not in refused.text + saved.text
