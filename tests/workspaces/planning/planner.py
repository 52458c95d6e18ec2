"""Runs the planner's steps against a scripted model that gives dull answers of the right shape."""

import itertools
from collections import defaultdict

from builder.records.validation import plan_problems
from builder.workspaces import planning
from tests.scripted import ScriptedEngine


def dull_answer(request):
    count = itertools.count(1)

    def fill(shape):
        if "enum" in shape or "const" in shape:
            return shape.get("const") or shape["enum"][-1 if "nothing" in shape["enum"] else 0]
        match shape["type"]:
            case "object":
                return {name: fill(part) for name, part in shape["properties"].items()}
            case "array":
                return [fill(shape["items"]) for _ in range(shape.get("minItems", 0))]
            case "integer":
                return next(count)
        return f"Sample {next(count)}"

    return fill(request.schema.model_json_schema())


class Planner:
    def __init__(self):
        self.engine = ScriptedEngine()
        self.engine.answers = defaultdict(lambda: dull_answer)
        self.steps = {}
        self.brief = None

    def note(self, text):
        assert "Sample" not in text

    def start(self, step_id, tool, label):
        self.steps[step_id] = None

    def finish(self, step_id, ok=True):
        self.steps[step_id] = ok

    def script(self, **answers):
        self.engine.answers.update(answers)

    def asked(self, schema):
        return [request for request in self.engine.requests if request.schema.__name__ == schema]

    def questions(self, text, **more):
        brief = planning.Brief(text=text, **more)
        return planning.next_questions(self.engine.session(), brief, self)

    def outline(self, text, **more):
        self.brief = planning.Brief(text=text, **more)
        return self._stored(planning.propose_outline(self.engine.session(), self.brief, self))

    def details(self, proposal):
        session = self.engine.session()
        return self._stored(planning.design_details(session, self.brief, proposal, self))

    def design(self, text, **more):
        return self.details(self.outline(text, **more))

    def revise(self, proposal, feedback):
        session = self.engine.session()
        return self._stored(planning.revise(session, self.brief, proposal, feedback, self))

    def redesign(self, proposal, name):
        session = self.engine.session()
        return self._stored(planning.redesign_table(session, self.brief, proposal, name, self))

    def _stored(self, proposal):
        """Every step's result can be built, and survives being kept as JSON."""
        assert plan_problems(proposal.plan) == []
        return planning.Proposal.model_validate_json(proposal.model_dump_json())


def names(proposal):
    return [table.name for table in proposal.plan.objects]


def table(proposal, name):
    return proposal.plan.objects[names(proposal).index(name)]


def field(proposal, name, label):
    return next(field for field in table(proposal, name).fields if field.label == label)


def types(proposal, name):
    return {field.label: field.type for field in table(proposal, name).fields}


def links(proposal):
    return {(link.source_object, link.target_object) for link in proposal.plan.relations}
