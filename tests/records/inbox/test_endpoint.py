"""Only what is signed gets in, and each refusal says why."""

import io
import json
import re
import urllib.request
from dataclasses import replace
from datetime import timedelta
from html import unescape
from pathlib import Path

from django.utils import timezone

from builder.records.inbox import actions, limits
from studio.outbound import signing
from tests.records.inbox.helpers import Shop, event, page, text, whatsapp


def test_meta_gets_its_challenge_back_only_with_the_verify_token(shop, client):
    def ask(token, challenge="1158201444"):
        query = {"hub.mode": "subscribe", "hub.challenge": challenge, "hub.verify_token": token}
        return client.get(f"/inbox/{shop.token}/meta", query)

    answer = ask(shop.inbox.verify_token)

    assert (answer.content, answer["Content-Type"]) == (b"1158201444", "text/plain")
    assert [ask("wröng").status_code, ask("").status_code] == [403, 403]
    assert ask(shop.inbox.verify_token, "<b>").status_code == 400
    assert [outcome for outcome, _ in shop.log()] == ["refused", "refused", "verified"]


def test_metas_signature_is_over_the_raw_body_with_either_secret(shop, owner):
    body = json.dumps(whatsapp(text("Grüße")), indent=3, ensure_ascii=False).encode()

    for headers in ({}, {"X-Hub-Signature-256": "sha256="}, {"X-Hub-Signature-256": "é"}):
        assert shop.post("meta", body, headers).status_code == 401
    assert shop.meta(body, "instagram’s").status_code == 401
    assert shop.all("client") == []
    assert shop.log()[0] == ("refused", "The signature does not match the app secret.")

    actions.set_meta_secrets(shop.workspace, instagram_secret="instagram’s", actor=owner)
    assert shop.meta(body, "instagram’s").json()["saved"] == 1
    assert shop.meta(body).json()["repeated"] == 1

    actions.set_meta_secrets(shop.workspace, app_secret="", instagram_secret="", actor=owner)
    assert shop.meta(body, "").status_code == 401


def test_the_plain_form_cannot_be_changed_or_replayed(shop, monkeypatch):
    body = b'{"source": "sms", "sender_id": 7}'
    headers = signing.headers(shop.secret, "m1", body)
    rotating = {"webhook-signature": f"v1,old {headers['webhook-signature']}"}

    assert shop.post("plain", body.replace(b"7", b"8"), headers).status_code == 401
    for change in ({"webhook-id": "m2"}, {"webhook-timestamp": "soon"}, {"webhook-signature": ""}):
        assert shop.post("plain", body, headers | change).status_code == 401
    assert shop.post("plain", body, headers | rotating).json()["saved"] == 1
    assert shop.post("plain", body, headers).json()["repeated"] == 1

    later = timezone.now() + timedelta(minutes=6)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert "over 5 minutes" in shop.post("plain", body, headers).json()["message"]


def test_a_bad_plain_message_is_refused_by_name(shop):
    bad = [("source", "a:b"), ("sender_id", ""), ("sender_id", 7.01e18), ("text", {})]
    for key, value in [*bad, ("sent_at", "noon"), ("sent_at", 5), ("sent_at", "0001-01-01")]:
        refused = shop.plain(**{key: value})
        assert (refused.status_code, key in refused.json()["message"]) == (400, True)
    assert shop.meta(b"[" * 100_000).status_code == 400


def test_receipts_are_acknowledged_and_crowd_nothing_out_of_the_log(shop, monkeypatch):
    monkeypatch.setattr("builder.records.inbox.log.LOG_LENGTH", 2)
    shop.plain("m1"), shop.plain("m2")

    for _ in range(3):
        assert shop.meta(page(event(read={}))).json()["ignored"] == 1

    assert shop.log() == [("ignored", "Ignored 1 receipt."), ("saved", "1 message saved.")]


def test_limits_are_stated_and_unsigned_requests_use_up_only_their_own(shop, monkeypatch):
    monkeypatch.setattr(limits, "UNSIGNED", replace(limits.UNSIGNED, most=3))
    monkeypatch.setattr(limits, "DELIVERIES", replace(limits.DELIVERIES, most=2))

    assert "3,145,728 bytes" in shop.meta(b" " * (limits.MAX_BYTES + 1)).json()["message"]
    assert [shop.meta({}, "wrong").status_code for _ in range(3)] == [401, 401, 429]
    assert shop.meta(json.dumps(whatsapp(text())).encode().ljust(limits.MAX_BYTES)).json()["saved"]
    assert "1,000 messages" in shop.meta(whatsapp(*[text()] * 1001)).json()["message"]
    refused = shop.plain()
    assert (refused.status_code, 0 < int(refused["Retry-After"]) <= 60) == (429, True)
    assert shop.log()[0] == ("refused", "The limit is 2 deliveries a minute for this inbox.")


def test_two_inboxes_share_neither_secrets_nor_memory(shop, owner):
    other = Shop(owner)

    assert shop.meta(whatsapp(text())).json() == other.meta(whatsapp(text())).json()
    other.secret = shop.secret
    assert other.plain().status_code == 401


def test_the_example_in_the_docs_and_on_the_page_works(shop, owner, client_as, monkeypatch, capsys):
    def send(request):
        assert request.full_url == f"http://testserver/inbox/{shop.token}/plain"
        return io.BytesIO(shop.post("plain", request.data, request.headers).content)

    monkeypatch.setattr(urllib.request, "urlopen", send)
    monkeypatch.setenv("INBOX_SECRET", shop.secret)
    docs = (Path(__file__).parents[3] / "docs/messages.md").read_text()
    example = re.search("```python\n(.*?)```", docs, re.DOTALL)[1]
    example = example.replace(
        "https://sayso.example.com/inbox/TOKEN", f"http://testserver/inbox/{shop.token}"
    )
    shown = client_as(owner).get(f"/workspaces/{shop.workspace.pk}/inbox").text

    exec(example, {})

    assert example in unescape(shown)
    assert capsys.readouterr().out.strip() in docs
    assert (shop.contact().title, shop.thread()) == (
        "Example customer",
        ["Are you open on Saturday?"],
    )
