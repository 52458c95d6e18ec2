"""Sharing a page as a template."""

from django.utils.text import Truncator

from catalog.access import shared_by
from catalog.actions.submit import Origin, submit
from catalog.content import Content
from catalog.models import MAX_NAME, Source, Template
from sketch.access import access_page, access_version
from sketch.models import Page
from sketch.sharing.plans import KIND, PagePlan, plan_of
from studio.accounts.models import Member

CATEGORY = "Web pages"


def share_page(
    page: Page,
    *,
    actor: Member,
    source: Source,
    version: int | None = None,
    name: str = "",
    category: str = "",
    description: str = "",
) -> Template:
    """Make a pending template of the numbered version, or else of the one that is showing."""
    page = access_page(actor, page.design_id)
    plan = plan_of(page.current if version is None else access_version(page, version))
    name = name or suggested_name(plan)
    content = Content(KIND, name, category or CATEGORY, description, plan.model_dump(mode="json"))
    # The design's own title is the author's first phrase, which may hold a phone number.
    return submit(content, Origin(source, str(page.design_id), suggested_name(plan)), actor=actor)


def suggested_name(plan: PagePlan) -> str:
    hero = plan.content.hero
    return Truncator(hero.name or hero.headline or "A web page").chars(MAX_NAME)


def last_shared(page: Page, *, actor: Member) -> Template | None:
    return shared_by(actor).filter(kind=KIND, origin_key=str(page.design_id)).first()
