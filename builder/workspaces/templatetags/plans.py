"""The plan card, for any page that shows a plan."""

from typing import Any

from django import template

from builder.records.defaults import without_messaging
from builder.records.plan import Plan
from builder.records.region import Region
from builder.workspaces.card.context import card_context, editor_context
from builder.workspaces.card.money import foreign_signs
from builder.workspaces.card.reading.card import Card
from studio.conversations.models import Design, Gate, Message

register = template.Library()


@register.inclusion_tag("workspaces/card/_card.html", takes_context=True)
def plan_preview(
    context: template.Context,
    plan: Plan | dict[str, Any],
    heading: int = 2,
    titled: bool = True,
    expanded: bool = False,
) -> dict[str, Any]:
    """A plan to read. `heading` is the level of its first heading; `expanded` opens each table."""
    member = getattr(context.get("request"), "member", None)
    region = Region.of(member.organisation) if member else Region()
    card = Card(without_messaging(Plan.model_validate(plan)), region)
    return card_context(card, heading=heading, titled=titled) | {"expanded": expanded}


@register.inclusion_tag("workspaces/card/_editor.html")
def plan_editor(design: Design, gate: Gate) -> dict[str, Any]:
    """The plan that waits for approval, to read and to edit. A page can hold only one."""
    return editor_context(design, gate)


@register.inclusion_tag("workspaces/card/_currency.html")
def currency_notice(design: Design, plan: Plan) -> dict[str, Any]:
    """Read as the page is shown, so that it goes once the organisation's currency is changed."""
    region = Region.of(design.organisation)
    said = design.messages.filter(role=Message.Role.USER).values_list("text", flat=True)
    return {"signs": foreign_signs(said, plan, region), "currency": region.currency}
