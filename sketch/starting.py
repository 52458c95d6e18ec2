"""A page's first version: blank, or given."""

from django.db import transaction

from sketch.access import page_of
from sketch.content import Content
from sketch.look import Style
from sketch.models import Page
from sketch.rendering import check_page
from sketch.scope import Scope
from sketch.timeline import Timeline
from studio.accounts.models import Member
from studio.conversations.designs import create_design
from studio.conversations.models import Design

PAGE = "page"


def start_blank(design: Design) -> None:
    scope = Scope().model_dump(mode="json")
    Page.objects.create(design=design, scope=scope).versions.create(
        number=1,
        content=Content().model_dump(mode="json"),
        style=Style().model_dump(mode="json"),
        scope=scope,
        scope_before=scope,
        summary="A blank page.",
    )


@transaction.atomic
def start_from(
    content: Content, style: Style, *, title: str, creation_key: str, actor: Member, goal: str = ""
) -> tuple[Design, bool]:
    """Return a design that shows this page, and whether it is new. Pictures are left behind."""
    design, created = create_design(type=PAGE, prompt="", creation_key=creation_key, actor=actor)
    if created:
        sections = [section for section in content.sections if section.kind != "pictures"]
        content = content.model_copy(update={"sections": sections, "edited": []}).checked()
        check_page(content, style)
        design.suggest_title(title)
        design.save()
        timeline = Timeline(page_of(design))
        scope = Scope(goal=goal or design.title)
        timeline.add(content, style, scope, f"Started from “{design.title}”.")
        timeline.save()
    return design, created
