"""What the catalog needs to know about workspaces."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from pydantic import ValidationError

from builder.records.plan import Plan
from builder.workspaces.sharing.guide import Guide
from builder.workspaces.sharing.passages import passages_of
from builder.workspaces.sharing.reading import KIND, guide_in
from catalog.files import malformed
from catalog.kinds import JSON, Change, Kind, Passage
from catalog.models import Template
from studio.accounts.models import Member

STARTERS = Path(__file__).parent.parent / "starters"


class WorkspaceKind(Kind):
    key = KIND
    label = "workspace"

    def check(self, plan: JSON, guide: JSON) -> tuple[JSON, JSON]:
        try:
            return (
                Plan.model_validate(plan).model_dump(mode="json"),
                Guide.model_validate(guide).model_dump(mode="json", exclude_defaults=True),
            )
        except ValidationError as error:
            raise malformed("The template", error) from None

    def parts(self, template: Template) -> list[str]:
        return [table["name"] for table in template.plan["objects"]]

    def size(self, template: Template) -> str:
        raise NotImplementedError

    def passages(self, template: Template) -> Iterable[Passage]:
        return passages_of(Plan.model_validate(template.plan), guide_in(template))

    def difference(self, old: Template, new: Template) -> Sequence[Change]:
        raise NotImplementedError

    def install(self, template: Template, options: JSON, *, actor: Member) -> str:
        raise NotImplementedError

    def result(self, key: str, *, actor: Member) -> JSON:
        raise NotImplementedError

    def starter_files(self) -> Iterable[Path]:
        return sorted(STARTERS.glob("*.json"))
