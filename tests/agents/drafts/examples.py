"""Overviews to build from: the starter templates, read back as designs."""

import json

from builder.agents.building.compiling import as_overview
from builder.agents.shapes.overview import Overview
from builder.agents.sharing.kind import STARTERS
from builder.agents.sharing.plans import AgentPlan
from tests.conversations.helpers import Talk, work

SLUGS = {
    "chat": "order-support-chat",
    "voice": "appointment-line",
    "copilot": "billing-copilot",
    "translation": "front-desk-interpreter",
    "background": "inbox-triage",
}


def starter(type="chat"):
    return AgentPlan.model_validate(
        json.loads((STARTERS / f"{SLUGS[type]}.json").read_bytes())["plan"]
    )


def overview_of(type="chat"):
    plan = starter(type)
    return as_overview(plan.config, like=Overview(description="For customers.", tests=plan.tests))


class AgentTalk(Talk):
    """An agent's design whose first turn has run."""

    def __init__(self, api, type="chat", prompt="Help with orders at my shop."):
        super().__init__(api, type, prompt)
        work()
        self.agent_id = self.design["agent_id"]
        self.agent = f"/api/v1/agents/{self.agent_id}"

    @property
    def draft(self):
        return self.api.get(f"{self.agent}/draft").json()

    @property
    def tests(self):
        return self.api.get(f"{self.agent}/tests").json()["results"]

    def build(self, intent="build"):
        return self.do("messages", intent=intent, design_revision=self.design["revision"])["build"]

    def hand_off(self):
        return self.api.post(f"{self.url}/handoff")

    def save(self, change=lambda config: config.update(name="Edited")):
        draft = self.draft
        change(draft["config"])
        body = {"config": draft["config"], "expected_revision": draft["revision"]}
        return self.api.put(f"{self.agent}/draft", body)

    def change_test(self, test, **changes):
        body = {"case": test["case"] | changes, "expected_revision": test["revision"]}
        return self.api.put(f"{self.agent}/tests/{test['id']}", body)
