"""What the catalog needs to know about agents."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from uuid import UUID

from django.urls import reverse

from builder.agents.access import access_agent, agents_of
from builder.agents.parsing import parse, refusal
from builder.agents.serializers import AgentSerializer
from builder.agents.sharing.actions import install_agent
from builder.agents.sharing.difference import plan_difference
from builder.agents.sharing.plans import KIND, AgentPlan, shareable, stored_plan
from builder.agents.sharing.serializers import AgentInstallSerializer
from builder.agents.tools.samples import check_examples
from builder.agents.validation import config_problems, suite_problems
from catalog.kinds import JSON, Change, Kind, Passage
from catalog.models import Source, Template
from studio.accounts.models import Member
from studio.errors import Invalid
from studio.text import counted

STARTERS = Path(__file__).parent / "starters"


class AgentTemplateKind(Kind):
    key = KIND
    label = "Agent"
    preview_template = "agents/sharing/preview.html"
    stylesheets = ["agents/sharing.css"]
    install_route = "agent-install"
    install_serializer = AgentInstallSerializer
    plan_serializer = AgentPlan
    result_serializer = AgentSerializer

    def check(self, plan: JSON, guide: JSON) -> tuple[JSON, JSON]:
        parsed = shareable(parse(AgentPlan, plan))
        config = parsed.config
        if not (config.prompt or config.procedures or config.nodes or config.facts):
            raise Invalid("The agent has nothing in it to share. Build its draft first.")
        problems = [*config_problems(config), *suite_problems(parsed.tests, config, config.type)]
        if problems := problems or [each for t in config.tools for each in check_examples(t)]:
            raise refusal(problems)
        return parsed.model_dump(mode="json"), {}

    def parts(self, template: Template) -> list[str]:
        config = template.plan["config"]
        if translation := config["capabilities"]["translation"]:
            return [f"{way['source']} to {way['target']}" for way in _ways(translation)]
        return [procedure["name"] for procedure in config["procedures"]]

    def size(self, template: Template) -> str:
        config = template.plan["config"]
        counts = {"tool": len(config["tools"]), "test": len(template.plan["tests"])}
        held = [counted(count, thing) for thing, count in counts.items() if count]
        return ", ".join([f"{config['type'].title()} agent", *held])

    def passages(self, template: Template) -> Iterable[Passage]:
        config = stored_plan(template).config
        yield Passage("summary", f"A {config.type} agent.")
        yield from (Passage("part", name) for name in self.parts(template))
        yield from (Passage("problem", each.when) for each in config.procedures if each.when)
        yield from (Passage("detail", t.description) for t in config.tools if t.description)

    def difference(self, old: Template, new: Template) -> Sequence[Change]:
        return plan_difference(stored_plan(old), stored_plan(new))

    def install(self, template: Template, options: JSON, *, actor: Member) -> str:
        return str(install_agent(template, options.get("name", ""), actor=actor).pk)

    def result(self, key: str, *, actor: Member) -> JSON:
        return AgentSerializer(access_agent(actor, UUID(key))).data

    def design_type(self, template: Template) -> str:
        return str(template.plan["config"]["type"])

    def share_url(self, template: Template, *, actor: Member) -> str | None:
        if template.source in (Source.IMPORT, Source.STARTER):
            return None
        agent = agents_of(actor).filter(pk=template.origin_key).first()
        return reverse("agent-share", args=[agent.pk]) if agent else None

    def starter_files(self) -> Iterable[Path]:
        return sorted(STARTERS.glob("*.json"))


def _ways(translation: JSON) -> list[JSON]:
    return [translation["incoming"], translation["outgoing"]]
