"""A published agent, and a visitor who talks to it through the API."""

import time

import jwt
from rest_framework.test import APIClient

from builder.agents.drafts import save_draft
from builder.agents.publishing import versions
from builder.agents.runtime.dialogue.people import REQUESTS
from builder.agents.shapes.config import Config
from builder.agents.verifying.methods import Site
from tests.agents.editor.examples import make_agent

SITE = Site("http://localhost")
WHERE = "Where is my order A1001?"
A_PERSON = REQUESTS[0]
SIGNED = {"method": "signed_token"}


def edit(agent, actor, *, tools=None, **capabilities):
    content = agent.draft.config.model_dump()
    content["capabilities"] |= capabilities
    content["tools"] = tools or content["tools"]
    save_draft(agent, Config.model_validate(content), expected_revision=agent.revision, actor=actor)
    agent.refresh_from_db()
    return agent


def publish(agent, actor):
    versions.publish(agent, agent.revision, site=SITE, actor=actor, despite_warnings=True)
    agent.refresh_from_db()
    return agent


def published(actor, agent_type="chat", **changes):
    return publish(edit(make_agent(actor, agent_type), actor, **changes), actor)


def token_for(secret, subject="customer-7", *, seconds=600, algorithm="HS256", **claims):
    claims = {"sub": subject, "exp": int(time.time()) + seconds} | claims
    given = {name: value for name, value in claims.items() if value is not None}
    return jwt.encode(given, secret, algorithm=algorithm)


class Visitor:
    def __init__(self, agent, address="192.0.2.1", host="localhost"):
        self.client = APIClient(REMOTE_ADDR=address, HTTP_HOST=host)
        self.token = agent.publication.token
        self.base = f"/api/v1/chat/{self.token}/conversations"
        self.id = None

    def start(self, **body):
        response = self.client.post(self.base, body, format="json")
        if response.status_code == 201:
            self.id, self.key = response.json()["id"], response.json()["key"]
            self.client.credentials(HTTP_X_CONVERSATION_KEY=self.key)
        return response

    def post(self, route, **body):
        if self.id is None:
            self.start()
        return self.client.post(f"{self.base}/{self.id}/{route}", body, format="json")

    def say(self, message, **more):
        return self.post("messages", message=message, **more)

    def get(self):
        return self.client.get(f"{self.base}/{self.id}")

    def page(self):
        return self.client.get(f"/chat/{self.token}/talk/{self.id}")
