from tests.agents.planning.designs import DULL
from tests.conversations.helpers import Talk, work
from tests.scripted import ScriptedEngine

BRIEF = (
    "A demo for Fernway Outfitters. An orders specialist can track an order and cancel an order. "
    "A billing specialist can check the balance and give a refund up to $75. Customers must verify "
    "their identity before checking the balance. We're open from 9am to 5pm. Never promise a "
    "delivery date. When a person takes over, a copilot helps them."
)


def scripted():
    answers = DULL | {
        "Asked": {"question": "What time are you open?"},
        "Teams": lambda request: {
            name: "Billing" if "refund" in name or "bal" in name else "Orders"
            for name in request.schema.model_fields
        },
        "Wanted": lambda request: {
            "wants": "a human" if "person" in request.text else "something else"
        },
        "Applies": {"applies": False},
        "Consent": {"answer": "something else"},
        "Detail": {"value": ""},
        "Picked": lambda request: {"wants": request.instruction.splitlines()[1].split(":")[0]},
        "InEnglish": lambda request: {"english": request.text, "original_language": "English"},
        "Contact": {"reason": "They asked about an order."},
    }
    return ScriptedEngine(**answers)


class DemoTalk(Talk):
    """A demo's design whose first turn has run."""

    def __init__(self, api, prompt=BRIEF):
        super().__init__(api, "demo", prompt)
        work()
        self.demo_id = self.design["demo_id"]
        self.demo = f"/api/v1/demos/{self.demo_id}"

    def build(self, intent="build"):
        return self.do("messages", intent=intent, design_revision=self.design["revision"])["build"]

    def say(self, message):
        design = self.do("messages", message=message)
        assert design["turn"]["status"] == "done", design["turn"]
        return {each["key"]: each for each in design["overview"]["components"]}

    def hand_off(self):
        return self.api.post(f"{self.url}/handoff")

    @property
    def agents(self):
        components = self.design["build"]["components"]
        return {each["key"]: f"/api/v1/agents/{each['agent_id']}" for each in components}

    def draft(self, key):
        return self.api.get(f"{self.agents[key]}/draft").json()

    def edit(self, key, change):
        draft = self.draft(key)
        change(draft["config"])
        body = {"config": draft["config"], "expected_revision": draft["revision"]}
        saved = self.api.put(f"{self.agents[key]}/draft", body)
        assert saved.status_code == 200, saved.json()


class Play:
    """A preview, driven through the API."""

    def __init__(self, talk, api=None, **options):
        self.api = api or talk.api
        self.journey = self.api.get(talk.demo).json()["project"]["journey"]
        self.now = self.api.post(f"{talk.demo}/previews", options).json()
        self.url = f"{talk.demo}/previews/{self.now['id']}"

    def do(self, route, **body):
        response = self.api.post(f"{self.url}/{route}", body)
        assert response.status_code == 200, response.json()
        self.now = response.json()
        return self.now["lines"][-1]

    def say(self, message, speaker="customer"):
        return self.do("messages", message=message, speaker=speaker)

    def take(self, words):
        return self.say(next(s["line"] for s in self.journey if words in s["title"].lower()))

    @property
    def handovers(self):
        made = [each for line in self.now["lines"] for each in line["handovers"]]
        return [(each["source"], each["target"]) for each in made]

    @property
    def ran(self):
        calls = [call for line in self.now["lines"] for call in line["tool_calls"]]
        return [call["name"] for call in calls if call["status"] == "ok"]
