from datetime import datetime

from babel import dates, numbers
from django import template
from django.forms.utils import flatatt
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from builder.records.display import Cell
from builder.records.forms import Input
from builder.records.formulas.calculations import in_words
from builder.records.models import Workspace
from builder.records.region import Region
from builder.records.schema import Field, Table
from builder.records.views import cells, places
from studio.accounts.tenancy import current_organisation

register = template.Library()
register.filter(cells.option_colour)
register.filter("formula_in_words", in_words)
register.simple_tag(places.table_url)
register.simple_tag(places.record_url)


@register.filter
def brief(cell: Cell) -> SafeString:
    return cells.draw(cell, brief=True)


@register.filter
def in_full(cell: Cell) -> SafeString:
    return cells.draw(cell, brief=False)


@register.filter
def field_icon(field: Field) -> str:
    return "link" if field.is_relation else field.type


@register.filter
def table_icon(table: Table) -> str:
    return "people" if table.is_contact else "table"


@register.simple_tag
def socket_url(workspace: Workspace) -> str:
    return f"{reverse('workspace', args=[workspace.pk])}/socket"


@register.filter
def figure(count: int) -> str:
    return numbers.format_decimal(count, locale=current_organisation().locale)


@register.simple_tag
def moment(at: datetime) -> SafeString:
    region = Region.of(current_organisation())
    day = dates.format_date(at.astimezone(region.zone), "medium", region.locale)
    time = dates.format_time(at, "short", region.zone, region.locale)
    return format_html('<time datetime="{}">{} {}</time>', at.isoformat(), day, time)


@register.filter
def unit(field: Field) -> str:
    """What stands beside a number's input."""
    if field.type == "currency":
        organisation = current_organisation()
        return numbers.get_currency_symbol(organisation.currency, organisation.locale)
    return "%" if field.type == "percent" else ""


@register.simple_tag
def input_attributes(item: Input) -> SafeString:
    """What ties an input to its label and its error."""
    attributes = {"id": item.id}
    if item.field.required and item.widget != "file":
        attributes["aria-required"] = "true"
    if item.error:
        attributes |= {"aria-invalid": "true", "aria-describedby": f"{item.id}-error"}
    return flatatt(attributes)
