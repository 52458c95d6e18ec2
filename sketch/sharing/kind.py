"""What the catalog needs to know about pages."""

import uuid
from collections.abc import Iterable, Sequence

from django.urls import reverse
from pydantic import ValidationError

from catalog.files import malformed
from catalog.kinds import JSON, Change, Kind, Passage
from catalog.models import Source, Template
from sketch.rendering import check_page
from sketch.sharing.difference import plan_difference
from sketch.sharing.plans import KIND, PagePlan, shareable
from sketch.sharing.serializers import InstalledPageSerializer, PageInstallSerializer
from sketch.starting import start_from
from studio.accounts.models import Member
from studio.conversations.access import access_design, designs_of
from studio.errors import Invalid
from studio.text import counted


def stored_plan(template: Template) -> PagePlan:
    return PagePlan.model_validate(template.plan)


class PageTemplateKind(Kind):
    key = KIND
    label = "Page"
    preview_template = "sketch/sharing/preview.html"
    stylesheets = ["sketch/sharing.css"]
    install_route = "page-install"
    install_serializer = PageInstallSerializer
    plan_serializer = PagePlan
    result_serializer = InstalledPageSerializer

    def check(self, plan: JSON, guide: JSON) -> tuple[JSON, JSON]:
        try:
            parsed = PagePlan.model_validate(plan)
        except ValidationError as error:
            raise malformed("The template's page", error) from None
        parsed.content = shareable(parsed.content)
        if parsed.content.is_blank:
            raise Invalid("The page has no words to share.")
        check_page(parsed.content, parsed.style)
        return parsed.model_dump(mode="json"), {}

    def parts(self, template: Template) -> list[str]:
        return [each["title"] for each in template.plan["content"]["sections"] if each["title"]]

    def size(self, template: Template) -> str:
        count = len(template.plan["content"]["sections"])
        return f"A page of {counted(count, 'section')}" if count else "A page"

    def passages(self, template: Template) -> Iterable[Passage]:
        hero = stored_plan(template).content.hero
        passages = [
            Passage("summary", f"A web page. {hero.headline}"),
            Passage("detail", hero.tagline),
            Passage("audience", hero.audience),
            *(Passage("part", title) for title in self.parts(template)),
        ]
        return [passage for passage in passages if passage.text]

    def difference(self, old: Template, new: Template) -> Sequence[Change]:
        return plan_difference(stored_plan(old), stored_plan(new))

    def install(self, template: Template, options: JSON, *, actor: Member) -> str:
        plan, key = stored_plan(template), uuid.uuid4().hex
        started = start_from(
            plan.content, plan.style, title=template.name, creation_key=key, actor=actor
        )
        return str(started[0].pk)

    def result(self, key: str, *, actor: Member) -> JSON:
        return InstalledPageSerializer(access_design(actor, uuid.UUID(key))).data

    def share_url(self, template: Template, *, actor: Member) -> str | None:
        if template.source == Source.IMPORT:
            return None
        design = designs_of(actor).filter(pk=template.origin_key).first()
        return reverse("page-share", args=[design.pk]) if design else None
