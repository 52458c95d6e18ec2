"""The gallery, a template's page, and an organisation's own templates."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_http_methods, require_POST
from django.views.decorators.vary import vary_on_headers

from catalog import files, gallery
from catalog.access import access_template, is_insider, is_ours, shared_by, successor_of
from catalog.actions.submit import import_template, withdraw
from catalog.forms import ImportForm
from catalog.kinds import all_kinds, kind_named
from catalog.models import Template
from studio.conversations import kinds as design_kinds
from studio.conversations.choosing import AUTO
from studio.conversations.offering import types_off
from studio.pages import MemberRequest, go_to, member_required
from studio.text import quoted

PAGE_SIZE = 48
SUGGESTIONS_SHOWN = 3


@member_required
@require_GET
@vary_on_headers("HX-Target")
def show_gallery(request: MemberRequest) -> HttpResponse:
    text, category = request.GET.get("q", ""), request.GET.get("category", "")
    found = _offered(gallery.browse(text))
    listed = gallery.in_category(found, category)
    context = {
        "text": text,
        "category": category,
        "categories": gallery.categories(found),
        "total": len(found),
        "page": Paginator(listed, PAGE_SIZE).get_page(request.GET.get("page")),
    }
    results_only = request.htmx.target == "template-results"
    page = "catalog/_results.html" if results_only else "catalog/gallery.html"
    return render(request, page, context)


@member_required
@require_http_methods(["GET", "POST"])  # A long brief does not fit in an address.
def show_suggestions(request: MemberRequest) -> HttpResponse:
    asked = request.POST or request.GET
    prompt, kind = asked.get("prompt", "").strip(), _kind_for(asked.get("type", ""))
    has_templates = kind in ("", *(each.key for each in all_kinds()))
    matches = gallery.suggest(prompt, kind=kind) if has_templates else []
    templates = _offered([match.template for match in matches])[:SUGGESTIONS_SHOWN]
    if not templates:
        return HttpResponse("")
    return render(request, "catalog/_suggestions.html", {"templates": templates, "prompt": prompt})


@member_required
@require_GET
def show_shared(request: MemberRequest) -> HttpResponse:
    templates = shared_by(request.member).select_related("sharer").defer("body")
    page = Paginator(templates, PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "catalog/shared.html", {"page": page})


@member_required
@require_GET
def show_template(request: MemberRequest, slug: str) -> HttpResponse:
    actor, successor = request.member, successor_of(slug)
    if successor and not is_insider(actor, successor):
        return redirect(successor)
    template = access_template(actor, slug)
    kind = kind_named(template.kind)
    can_change = is_ours(actor, template) and actor.can_edit
    context = {
        "template": template,
        "kind": kind,
        "install_url": reverse(kind.install_route, args=[slug]),
        "ours": is_ours(actor, template),
        "can_withdraw": can_change and template.can_be_withdrawn,
        "share_url": can_change and kind.share_url(template, actor=actor),
        "versions": is_insider(actor, template) and template.versions().defer("body"),
    }
    return render(request, "catalog/detail.html", context)


@member_required
@require_POST
def withdraw_template(request: MemberRequest, slug: str) -> HttpResponse:
    template = withdraw(access_template(request.member, slug), actor=request.member)
    messages.success(request, f"{quoted(template.name)} is withdrawn.")
    return go_to(request, template)


@member_required
@require_GET
def export_template(request: MemberRequest, slug: str) -> HttpResponse:
    return files.download(access_template(request.member, slug))


@member_required
@require_http_methods(["GET", "POST"])
def import_file(request: MemberRequest) -> HttpResponse:
    request.member.require_editor()
    form = ImportForm.of(request)
    if template := form.run(lambda file: import_template(file, file.name, actor=request.member)):
        messages.success(request, f"{quoted(template.name)} is imported and waits for review.")
        return go_to(request, template)
    status = 400 if form.errors else 200
    return render(request, "catalog/import.html", {"form": form}, status=status)


def _offered(templates: list[Template]) -> list[Template]:
    if not (off := types_off()):
        return templates
    return [each for each in templates if kind_named(each.kind).design_type(each) not in off]


def _kind_for(design_type: str) -> str:
    """A family shares a kind of template, and a whole has its first part's. Empty is any kind."""
    families = {
        kind.type: kind.family.lower() or next(iter(kind.needs), "")
        for kind in design_kinds.all_kinds()
    }
    return "" if design_type == AUTO else families.get(design_type) or design_type
