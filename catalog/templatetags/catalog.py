"""Drawing a template, whatever its kind."""

from django.template import Library
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from catalog.kinds import kind_named
from catalog.models import Status, Template

register = Library()

STATUS_COLOURS: dict[str, str] = {
    Status.PENDING: "amber",
    Status.PUBLISHED: "green",
    Status.REJECTED: "red",
    Status.UNPUBLISHED: "red",
}


@register.filter
def parts(template: Template) -> list[str]:
    return kind_named(template.kind).parts(template)


@register.filter
def size(template: Template) -> str:
    return kind_named(template.kind).size(template)


@register.simple_tag
def status_tag(template: Template) -> SafeString:
    colour = STATUS_COLOURS.get(template.status, "grey")
    return format_html('<span class="tag {}">{}</span>', colour, template.get_status_display())


@register.simple_tag
def preview_styles(kind: str) -> SafeString:
    links = ([static(path)] for path in kind_named(kind).stylesheets)
    return format_html_join("\n", '<link rel="stylesheet" href="{}">', links)
