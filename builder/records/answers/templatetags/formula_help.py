from typing import Any

from django import template

from builder.records.answers.formula_help import roll_up_context
from builder.records.formulas import functions, syntax
from builder.records.formulas.routes import by_label
from builder.records.formulas.types import type_of
from builder.records.schema import Table
from builder.records.views.places import table_url

register = template.Library()


@register.inclusion_tag("answers/_formula_help.html")
def formula_help(table: Table, input_id: str) -> dict[str, Any]:
    usable = [field for field in table.fields if type_of(field) and not field.messaging]
    return roll_up_context(table, {}) | {
        "input_id": input_id,
        "preview_url": table_url(table, "formula-preview"),
        "fields": [(field.label, syntax.braced(by_label(field))) for field in usable],
        "groups": functions.GROUPS,
    }
