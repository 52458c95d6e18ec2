from typing import Any

from django.template import Library

from builder.workspaces.sharing.reading import advice_in, plan_in

register = Library()
register.filter("advice", advice_in)
register.filter("current_plan", plan_in)


@register.filter
def pairs(mapping: dict[str, Any] | str) -> list[tuple[str, Any]]:
    """`mapping.items` would find a table that is called "items"."""
    return list(mapping.items()) if isinstance(mapping, dict) else []
