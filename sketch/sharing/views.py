"""Sharing a page, looking at a page template, and starting from one."""

import uuid
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from catalog.access import access_for_review, access_template, no_such_template
from catalog.actions.install import install_template, template_to_install
from catalog.models import MAX_CATEGORY, MAX_DESCRIPTION, MAX_NAME, Source, Template
from sketch.access import access_page, access_version
from sketch.rendering import render_page, serving
from sketch.sharing import actions
from sketch.sharing.difference import plan_difference
from sketch.sharing.kind import stored_plan
from sketch.sharing.plans import KIND, PagePlan, plan_of
from studio.accounts.models import User
from studio.errors import Refusal
from studio.pages import MemberRequest, go_to, member_required


class ShareForm(forms.Form):
    version = forms.IntegerField(widget=forms.HiddenInput)
    name = forms.CharField(max_length=MAX_NAME, widget=forms.TextInput({"dir": "auto"}))
    category = forms.CharField(
        max_length=MAX_CATEGORY, required=False, widget=forms.TextInput({"dir": "auto"})
    )
    description = forms.CharField(
        max_length=MAX_DESCRIPTION,
        required=False,
        help_text="Say who it would suit. People find it by these words.",
        widget=forms.Textarea({"dir": "auto", "rows": 4}),
    )


@require_http_methods(["GET", "POST"])
@never_cache
@member_required
def share(request: MemberRequest, design_id: UUID) -> HttpResponse:
    actor = request.member
    page = access_page(actor, design_id)
    actor.require_editor()
    last = actions.last_shared(page, actor=actor)
    initial = {
        "version": page.number,
        "name": last.name if last else actions.suggested_name(plan_of(page.current)),
        "category": last.category if last else actions.CATEGORY,
        "description": last.description if last else "",
    }
    form = ShareForm(request.POST or None, initial=initial)
    version = page.current
    try:
        if form.is_valid():
            shared = actions.share_page(
                page, actor=actor, source=Source.BUTTON, **form.cleaned_data
            )
            messages.success(request, "Shared. A super-admin will review it.")
            return go_to(request, shared)
    except Refusal as refusal:
        form.add_error(None, refusal.message)
    if form.is_bound and "version" in form.cleaned_data:
        version = access_version(page, form.cleaned_data["version"])
    plan = plan_of(version)
    context = {
        "design": page.design,
        "version": version,
        "form": form,
        "content": plan.content,
        "last": last,
        "changes": last and plan_difference(stored_plan(last), plan),
    }
    return render(request, "sketch/sharing/share.html", context, status=400 if form.errors else 200)


@require_safe
@never_cache
@member_required
def share_preview(request: MemberRequest, design_id: UUID, number: int) -> HttpResponse:
    return _framed(plan_of(access_version(access_page(request.member, design_id), number)))


@require_safe
@never_cache
def template_preview(request: MemberRequest, slug: str) -> HttpResponse:
    """A super-admin who reviews it may belong to no organisation."""
    if isinstance(request.user, User) and request.user.is_superuser:
        return _framed(stored_plan(_of_a_page(access_for_review(request.user, slug))))
    if request.member is None:
        raise no_such_template(slug)
    return _framed(stored_plan(_of_a_page(access_template(request.member, slug))))


@require_http_methods(["GET", "POST"])
@never_cache
@member_required
def install(request: MemberRequest, slug: str) -> HttpResponse:
    actor, key = request.member, request.POST.get("creation_key", uuid.uuid4().hex)
    template = _of_a_page(template_to_install(slug, key, actor=actor))
    actor.require_editor()
    if request.method == "GET":
        context = {"template": template, "creation_key": key}
        return render(request, "sketch/sharing/install.html", context)
    return go_to(request, "design", install_template(slug, {}, actor=actor, creation_key=key).key)


def _of_a_page(template: Template) -> Template:
    if template.kind != KIND:
        raise no_such_template(template.slug)
    return template


def _framed(plan: PagePlan) -> HttpResponse:
    return serving.sealed(render_page(plan.content, plan.style), framed=True)
