"""Deliveries in the providers' published shapes, and an inbox to send them to."""

import hmac
import json

from django.test import Client

from builder.records.inbox import actions, log
from builder.records.inbox.threads import messages_of
from studio.outbound import signing
from tests.records import plans
from tests.records.plans import Built, field

APP_SECRET = "an app secret"
NUMBER = "447700900123"
NOON = 1_700_049_600


def text(words="Hello", id="wamid.1", at=NOON, **more):
    sent = {"from": NUMBER, "id": id, "timestamp": str(at), "type": "text", "text": {"body": words}}
    return {key: value for key, value in (sent | more).items() if value is not None}


def whatsapp(*messages, name="Zoë Quartermaine", **more):
    value = {
        "messaging_product": "whatsapp",
        "metadata": {"display_phone_number": "15550100000", "phone_number_id": "1065"},
        "contacts": [{"profile": {"name": name}, "wa_id": NUMBER}],
        "messages": list(messages),
    }
    entry = {"id": "1022", "changes": [{"field": "messages", "value": value | more}]}
    return {"object": "whatsapp_business_account", "entry": [entry]}


def event(sender="9001", **content):
    return {"sender": {"id": sender}, "recipient": {"id": "77"}, "timestamp": NOON * 1000} | content


def page(*events, product="page", channel="messaging"):
    """One entry for each event."""
    return {"object": product, "entry": [{"id": "77", channel: [each]} for each in events]}


def shop(*more_fields, rules=()):
    return plans.plan(
        plans.table(
            "Client",
            field("name", required=True),
            field("phone", "phone"),
            field("email", "email", required=True),
            field("status", "select", options=["New", "Known"]),
            *more_fields,
            is_contact=True,
        ),
        plans.table("Task", field("title")),
        rules=rules,
    )


class Sending(Built):
    token = secret = ""

    @property
    def inbox(self):
        return actions.inbox_of(self.workspace, actor=self.actor)

    def post(self, format, body, headers):
        client = Client(enforce_csrf_checks=True)
        return client.post(
            f"/inbox/{self.token}/{format}", body, "application/json", headers=headers
        )

    def meta(self, sent, secret=APP_SECRET):
        body = sent if isinstance(sent, bytes) else json.dumps(sent).encode()
        digest = hmac.new(secret.encode(), body, "sha256").hexdigest()
        return self.post("meta", body, {"X-Hub-Signature-256": f"sha256={digest}"})

    def plain(self, id="m1", **sent):
        body = json.dumps({"source": "TikTok", "sender_id": "9001", "text": "Hi"} | sent).encode()
        return self.post("plain", body, signing.headers(self.secret, id, body))

    def contact(self):
        [record] = self.all("client")
        return record

    def thread(self):
        return [message.text for message in messages_of(self.contact())]

    def log(self):
        return [(line.outcome, line.detail) for line in log.recent(self.inbox)]


class Shop(Sending):
    """With its inbox on, and every secret set."""

    def __init__(self, actor, plan=None):
        super().__init__(plan or shop(), actor)
        self.token = actions.switch_on(self.workspace, actor=actor).token
        actions.set_meta_secrets(self.workspace, app_secret=APP_SECRET, actor=actor)
        self.secret = actions.replace_signing_secret(self.workspace, actor=actor)
        self.api = f"/api/v1/workspaces/{self.workspace.pk}/inbox"
