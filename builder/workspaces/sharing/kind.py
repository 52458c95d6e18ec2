"""What the catalog needs to know about workspaces."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from django.urls import reverse
from pydantic import ValidationError

from builder.records.plan import Plan
from builder.records.serializers import WorkspaceSerializer
from builder.records.validation import check_plan, parse_plan
from builder.records.workspaces import access_workspace
from builder.workspaces import difference
from builder.workspaces.sharing import installing
from builder.workspaces.sharing.guide import Guide
from builder.workspaces.sharing.passages import passages_of
from builder.workspaces.sharing.reading import KIND, advice_in, guide_in, stored_plan
from builder.workspaces.sharing.serializers import WorkspaceInstallSerializer
from catalog.files import malformed
from catalog.kinds import JSON, Change, Kind, Passage
from catalog.models import Source, Template
from studio.accounts.models import Member
from studio.errors import NotFound
from studio.text import counted

STARTERS = Path(__file__).parent.parent / "starters"


class WorkspaceKind(Kind):
    key = KIND
    label = "Workspace"
    preview_template = "catalog/workspace/preview.html"
    stylesheets = ["workspaces/plan.css"]
    favourites = ["sales-pipeline", "appointments", "field-jobs", "orders-and-stock"]
    install_route = "workspace-install"
    install_serializer = WorkspaceInstallSerializer
    plan_serializer = Plan
    result_serializer = WorkspaceSerializer

    def check(self, plan: JSON, guide: JSON) -> tuple[JSON, JSON]:
        parsed = parse_plan(plan)
        check_plan(parsed)
        try:
            advice = Guide.model_validate(guide)
        except ValidationError as error:
            raise malformed("The template's guide", error) from None
        advice.check_against(parsed)
        return parsed.model_dump(mode="json"), advice.model_dump(mode="json", exclude_defaults=True)

    def parts(self, template: Template) -> list[str]:
        return [table["name"] for table in template.plan["objects"]]

    def size(self, template: Template) -> str:
        counts = {"table": template.plan["objects"], "rule": template.plan["automations"]}
        return ", ".join(counted(len(of), thing) for thing, of in counts.items() if of)

    def passages(self, template: Template) -> Iterable[Passage]:
        return passages_of(stored_plan(template), guide_in(template))

    def difference(self, old: Template, new: Template) -> Sequence[Change]:
        changes = difference.plan_difference(stored_plan(old), stored_plan(new))
        if advice_in(old) != advice_in(new):
            changes.append(difference.Change("changed", "Changed the guide"))
        return changes

    def install(self, template: Template, options: JSON, *, actor: Member) -> str:
        return str(installing.install(template, installing.Options(**options), actor=actor).pk)

    def result(self, key: str, *, actor: Member) -> JSON:
        return WorkspaceSerializer(access_workspace(actor, key)).data

    def share_url(self, template: Template, *, actor: Member) -> str | None:
        if template.source == Source.IMPORT:
            return None
        try:
            workspace = access_workspace(actor, template.origin_key)
        except NotFound:
            return None
        return reverse("workspace-share", args=[workspace.pk])

    def starter_files(self) -> Iterable[Path]:
        return sorted(STARTERS.glob("*.json"))
