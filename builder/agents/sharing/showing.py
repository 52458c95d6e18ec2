"""Every word of an agent template, in sections, for a sharer, a reviewer or an installer."""

from dataclasses import dataclass

from builder.agents.parts import parts_of
from builder.agents.shapes.base import Shape
from builder.agents.shapes.capabilities import Capabilities
from builder.agents.sharing.plans import AgentPlan
from builder.agents.wording import in_words, label_of, spoken


@dataclass(frozen=True)
class Entry:
    title: str
    summary: str = ""
    details: str = ""


def sections(plan: AgentPlan) -> dict[str, list[Entry]]:
    config, unset = plan.config, Capabilities()
    found = {
        "Procedures": [Entry(p.name, p.when, _rest(p, "name", "when")) for p in config.procedures],
        "Workflow": [Entry(node.text, "", _rest(node, "text")) for node in config.nodes],
        "Specialists": [Entry(each.name, each.instructions) for each in config.specialists],
        "Tools": [
            Entry(
                spoken(tool.name).capitalize(), tool.description, _rest(tool, "name", "description")
            )
            for tool in config.tools
        ],
        "Rules": [Entry("", rule) for rule in config.rules],
        "Facts": [Entry("", fact) for fact in config.facts],
        "Settings": [
            Entry(label_of("capabilities", name, value)[4:].capitalize(), in_words(value))
            for name, value in config.capabilities
            if value != getattr(unset, name)
        ],
        "Instructions": [Entry("", text) for text in parts_of(config)["prompt"].values()],
        "Tests": [
            Entry(case.title, case.goal, _rest(case, "title", "goal")) for case in plan.tests
        ],
    }
    return {heading: entries for heading, entries in found.items() if entries}


def _rest(part: Shape, *shown: str) -> str:
    """The details that are set, and are not in the entry's first line."""
    return in_words(part, [name for name, value in part if value and name not in ("key", *shown)])
