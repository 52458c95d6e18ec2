"""The way from a brief to a workspace. The planner is replaced here; it has tests of its own."""

import pytest

from builder.records import build
from builder.records.models import Workspace
from builder.records.plan import Plan, PlanField, PlanObject
from builder.workspaces import planning
from builder.workspaces.planning import Proposal
from builder.workspaces.planning.wishes import WishedField, WishedTable
from catalog.models import Template
from studio.conversations.models import Turn
from studio.engines.errors import EngineError
from studio.questions import Question, QuestionForm
from tests.conversations.helpers import Talk, work

NAME = PlanField(name="name", type="text")
STAGE = PlanField(name="stage", type="select", options=["New", "Done"])


class Planner:
    def __init__(self):
        self.asks = False
        self.reduced = False
        self.failing = []
        self.briefs = []
        self.detailed = 0
        self.meanwhile = lambda: None

    def next_questions(self, model, brief, progress):
        question = Question(id=f"q{brief.rounds}", label="More", prompt="And?", type="text")
        form = QuestionForm(title="Tell me", questions=[question], skip_label="Skip to the plan")
        return form if self.asks else None

    def propose_outline(self, model, brief, progress):
        self.briefs.append(brief)
        plan = Plan(template_name="Repairs", objects=[PlanObject(name="Job")])
        return Proposal(plan=plan, reduced=self.reduced)

    def revise(self, model, brief, proposal, feedback, progress):
        proposal = proposal.model_copy(deep=True)
        if feedback.startswith("Add "):
            proposal.plan.objects.append(PlanObject(name=feedback.removeprefix("Add ")))
        return proposal

    def design_details(self, model, brief, proposal, progress):
        self.detailed += 1
        self.meanwhile()
        for table in proposal.plan.objects:
            table.fields = [NAME] if table.name in self.failing else [NAME, STAGE]
        return proposal.model_copy(update={"detailed": True, "basic": list(self.failing)})

    def redesign_table(self, model, brief, proposal, name, progress):
        return self.design_details(model, brief, proposal, progress)


@pytest.fixture(autouse=True)
def planner(monkeypatch):
    planner = Planner()
    for step in ("next_questions", "propose_outline", "revise", "design_details", "redesign_table"):
        monkeypatch.setattr(planning, step, getattr(planner, step))
    return planner


@pytest.fixture
def start(api):
    def start():
        talk = Talk(api, "workspace", "We repair things")
        work()
        return talk

    return start


def built_fields(talk):
    workspace = talk.api.get(f"/api/v1/workspaces/{talk.design['workspace_id']}").json()
    return {each["name"]: [f["name"] for f in each["fields"]] for each in workspace["objects"]}


def test_nothing_is_built_before_approval_and_all_of_it_after(start):
    talk = start()
    assert (talk.design["gate"]["type"], Workspace.objects.count()) == ("plan", 0)
    assert talk.post("handoff").status_code == 409

    design = talk.decide("confirm")

    assert built_fields(talk) == {"Job": ["name", "stage"]}
    assert design["gate"]["type"] == "share"
    assert talk.reply == "Repairs is ready, with 1 table and 2 fields."
    assert {"create_object", "create_folder"} <= {s["tool"] for s in design["turn"]["checklist"]}
    assert design["workspace_id"] in talk.post("handoff").json()["url"]


def test_the_interview_ends_after_three_rounds(start, planner):
    planner.asks = True
    talk = start()

    gates = [talk.unsure()["gate"]["type"] for _ in range(3)]

    assert gates == ["questions", "questions", "plan"]
    assert len(planner.briefs[0].answers) == 3


def test_free_text_and_skipping_both_move_the_interview_on(start, planner):
    planner.asks = True
    talk = start()

    talk.do("messages", message="Mostly kettles")
    design = talk.do("messages", intent="skip")

    assert design["gate"]["type"] == "plan"
    assert planner.briefs[0].notes == ["Mostly kettles"]


def test_a_reduced_plan_says_so(start, planner, client_as, owner):
    planner.reduced = True
    talk = start()

    assert talk.design["gate"]["reduced"] is True
    assert "ran out of room" in client_as(owner).get(f"/designs/{talk.id}").text


def test_a_plan_warns_of_another_currency_until_the_setting_is_changed(
    start, monkeypatch, client_as, owner
):
    table = PlanObject(name="Job", fields=[NAME, PlanField(name="price", type="currency")])
    priced = Proposal(plan=Plan(template_name="Repairs", objects=[table]))
    monkeypatch.setattr(planning, "revise", lambda *_: priced)
    talk, client = start(), client_as(owner)

    talk.do("messages", message="A repair costs £40")
    assert "You wrote amounts in £" in client.get(f"/designs/{talk.id}").text

    owner.organisation.currency = "GBP"
    owner.organisation.save()
    assert "You wrote amounts" not in client.get(f"/designs/{talk.id}").text


def test_the_reply_to_feedback_tells_what_really_changed(start):
    talk = start()

    talk.do("messages", message="Add Invoice")
    assert "Added the table Invoice" in talk.reply
    talk.do("messages", message="Make it pop")
    assert "as it was" in talk.reply
    assert len(talk.design["gate"]["plan"]["objects"]) == 2


def test_a_plan_with_its_detail_is_built_exactly_as_approved(start, planner):
    talk = start()
    plan = talk.do("messages", intent="detail")["gate"]["plan"]
    plan["objects"][0]["fields"][1]["name"] = "progress"

    talk.decide("confirm", plan=plan)

    assert built_fields(talk) == {"Job": ["name", "progress"]}
    assert planner.detailed == 1
    assert Turn.objects.last().queue == "builds"


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ({"template_name": "X", "objects": [{"name": "Twin"}, {"name": "twin"}]}, "twin"),
        ({"template_name": "X"}, "objects"),
        ("a plan", "plan"),
    ],
)
def test_an_invalid_edit_is_named_and_changes_nothing(start, plan, cause):
    talk = start()
    before = talk.design

    response = talk.post("confirm", gate_id=before["gate"]["id"], plan=plan)

    assert response.status_code == 400
    assert cause in response.json()["message"]
    assert talk.design == before


def test_a_plan_that_was_edited_elsewhere_is_not_approved_unseen(start):
    talk = start()

    response = talk.post("confirm", gate_id=talk.design["gate"]["id"], gate_version=0)

    assert response.json()["code"] == "stale_gate"


def test_retry_does_not_build_a_plan_that_was_changed_in_another_tab(start, client_as, owner):
    talk = start()
    gate = talk.design["gate"]
    edited = {"template_name": "Other", "objects": [{"name": "Part"}]}
    talk.post("confirm", gate_id=gate["id"], plan=edited)
    talk.post("cancel")

    form = {"action": "intent", "intent": "retry", "version": gate["version"]}
    response = client_as(owner).post(f"/designs/{talk.id}/move", form)

    assert "changed elsewhere" in response["HX-Trigger"]
    assert talk.design["turn"]["status"] == "cancelled"


def test_a_stopped_turn_builds_nothing_and_retry_builds_it_once(start, planner):
    talk = start()
    planner.meanwhile = lambda: talk.post("cancel")

    stopped = talk.decide("confirm")
    assert (stopped["turn"]["status"], stopped["gate"]["type"]) == ("cancelled", "plan")
    assert not Workspace.objects.exists()

    planner.meanwhile = lambda: None
    talk.do("messages", intent="retry")
    assert Workspace.objects.count() == 1


def test_a_failure_at_the_end_of_a_build_leaves_no_workspace(start, monkeypatch):
    talk, real = start(), build.build_workspace

    def build_then_fail(*args, **kwargs):
        real(*args, **kwargs)
        raise EngineError("No luck.")

    monkeypatch.setattr(build, "build_workspace", build_then_fail)

    assert talk.decide("confirm")["turn"]["status"] == "failed"
    assert not Workspace.objects.exists()


def test_a_table_built_with_basic_fields_is_named_and_can_be_designed_again(start, planner):
    planner.failing = ["Job"]
    talk = start()
    talk.decide("confirm")
    assert "Job has only basic fields" in talk.reply

    planner.failing = []
    design = talk.do("messages", intent="redesign")

    assert built_fields(talk) == {"Job": ["name", "stage"]}
    assert design["gate"]["type"] == "share"
    assert talk.post("messages", intent="redesign").status_code == 409


def test_a_declined_plan_builds_nothing_and_can_be_brought_back(start):
    talk = start()
    plan = talk.design["gate"]["plan"]

    assert talk.decide("reject")["gate"] is None
    assert not Workspace.objects.exists()
    assert talk.do("messages", intent="reopen")["gate"]["plan"] == plan


def test_a_new_brief_after_declining_gets_a_fresh_interview(start, planner):
    planner.asks = True
    talk = start()
    for _ in range(3):
        talk.unsure()
    talk.decide("reject")

    assert talk.do("messages", message="We bake bread")["gate"]["type"] == "questions"
    talk.do("messages", intent="skip")
    assert planner.briefs[-1].text == "We bake bread"


@pytest.mark.parametrize(("verb", "pending"), [("confirm", 1), ("reject", 0)])
def test_the_offer_to_share_is_answered_once(start, verb, pending):
    talk = start()
    offer = talk.decide("confirm")["gate"]["id"]

    design = talk.do(verb, gate_id=offer)

    assert (design["gate"], bool(design["template_slug"])) == (None, bool(pending))
    assert talk.post("confirm", gate_id=offer).status_code == 409
    assert Template.objects.filter(slug=design["template_slug"]).count() == pending


@pytest.mark.parametrize("pasted", [[], ["Joan Real"]])
def test_rows_that_were_pasted_in_are_never_shared(start, api, monkeypatch, pasted):
    job = PlanObject(name="Job", fields=[NAME], sample_rows=[{"name": "Joan Real"}])
    proposal = Proposal(plan=Plan(template_name="Repairs", objects=[job]), detailed=True)
    column = WishedField(label="Name", values=pasted)
    proposal.memory.tables["job"] = WishedTable(name="Job", fields=[column])
    monkeypatch.setattr(planning, "propose_outline", lambda *_: proposal)
    talk = start()

    offer = talk.decide("confirm")["gate"]
    design = talk.do("confirm", gate_id=offer["id"])
    later = api.post(f"/api/v1/workspaces/{design['workspace_id']}/share", {"samples": True})

    shared = Template.objects.get(slug=design["template_slug"]).body
    assert ["Joan Real" in text for text in (str(offer), shared, later.text)] == [not pasted] * 3


def test_an_unknown_intent_is_named(start):
    response = start().post("messages", intent="launch")

    assert response.status_code == 400
    assert "launch" in response.json()["message"]


def test_a_design_and_its_workspace_outlive_each_other(start, api, client_as, owner):
    kept, deleted = start(), start()
    workspaces = [talk.decide("confirm")["workspace_id"] for talk in (kept, deleted)]

    api.delete(f"/api/v1/workspaces/{workspaces[0]}")
    api.delete(deleted.url)

    assert "was deleted" in client_as(owner).get(f"/designs/{kept.id}").text
    assert api.get(f"/api/v1/workspaces/{workspaces[1]}").status_code == 200
