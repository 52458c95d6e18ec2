"""A workspace template's plan and guide, typed."""

from builder.records.plan import Plan
from builder.workspaces.sharing.dates import with_current_dates
from builder.workspaces.sharing.guide import Guide
from catalog.actions.install import access_published
from catalog.kinds import JSON
from catalog.models import Template
from studio.accounts.models import Member
from studio.errors import NotFound
from studio.text import quoted

KIND = "workspace"


def guide_in(template: Template) -> Guide:
    return Guide.model_validate(template.guide)


def advice_in(template: Template) -> JSON:
    """The words of its guide, which a reviewer needs to read."""
    return {part: value for part, value in template.guide.items() if part != "samples_dated"}


def plan_in(template: Template) -> Plan:
    """The plan as it would be installed today."""
    return with_current_dates(stored_plan(template), guide_in(template).samples_dated)


def stored_plan(template: Template) -> Plan:
    """A file may name its plan differently from its template. Reviewers see the template's."""
    plan = Plan.model_validate(template.plan)
    plan.template_name, plan.description = template.name, template.description
    plan.category = template.category
    return plan


def access_workspace_template(actor: Member, slug: str) -> Template:
    template = access_published(actor, slug)
    if template.kind != KIND:
        raise NotFound(f"{quoted(template)} is not a template for a workspace.")
    return template
