"""Sharing an agent, and starting from an agent template."""

import uuid
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from builder.agents.access import access_agent, access_draft
from builder.agents.sharing import actions
from builder.agents.sharing.difference import plan_difference
from builder.agents.sharing.plans import KIND, plan_of, stored_plan
from catalog.access import no_such_template
from catalog.actions.install import install_template, template_to_install
from catalog.models import MAX_CATEGORY, MAX_DESCRIPTION, MAX_NAME, Source
from studio.errors import Refusal
from studio.pages import MemberRequest, go_to, member_required

AUTO = {"dir": "auto"}


class ShareForm(forms.Form):
    revision = forms.IntegerField(widget=forms.HiddenInput)
    name = forms.CharField(max_length=MAX_NAME, widget=forms.TextInput(AUTO))
    category = forms.CharField(
        max_length=MAX_CATEGORY, required=False, widget=forms.TextInput(AUTO)
    )
    description = forms.CharField(
        max_length=MAX_DESCRIPTION,
        required=False,
        help_text="Say which businesses it would suit, and what it does for their customers.",
        widget=forms.Textarea(AUTO | {"rows": 4}),
    )
    with_tests = forms.BooleanField(
        required=False,
        label="Include its tests",
        help_text="A test that was made from a conversation holds what was said in it.",
    )


class InstallForm(forms.Form):
    creation_key = forms.CharField(widget=forms.HiddenInput)
    name = forms.CharField(max_length=200, widget=forms.TextInput(AUTO))


@require_http_methods(["GET", "POST"])
@never_cache
@member_required
def share(request: MemberRequest, agent_id: UUID) -> HttpResponse:
    actor = request.member
    agent = access_agent(actor, agent_id, edit=True)
    last = actions.last_shared(agent, actor=actor)
    initial = {
        "revision": agent.revision,
        "with_tests": True,
        "name": last.name if last else actions.suggested_name(agent),
        "category": last.category if last else actions.CATEGORY,
        "description": last.description if last else agent.description,
    }
    form = ShareForm(request.POST or None, initial=initial)
    try:
        if form.is_valid():
            sent = form.cleaned_data
            shared = actions.share_agent(agent, actor=actor, source=Source.BUTTON, **sent)
            messages.success(request, "Shared. A super-admin will review it.")
            return go_to(request, shared)
    except Refusal as refusal:
        form.add_error(None, refusal.message)
    seen = form.cleaned_data.get("revision") if form.is_bound else None
    plan = plan_of(agent, access_draft(agent, seen or agent.revision).config)
    changes = last and plan_difference(stored_plan(last), plan)
    context = {"agent": agent, "form": form, "plan": plan, "last": last, "changes": changes}
    return render(request, "agents/sharing/share.html", context, status=400 if form.errors else 200)


@require_http_methods(["GET", "POST"])
@never_cache
@member_required
def install(request: MemberRequest, slug: str) -> HttpResponse:
    actor, key = request.member, request.POST.get("creation_key", uuid.uuid4().hex)
    template = template_to_install(slug, key, actor=actor)
    if template.kind != KIND:
        raise no_such_template(slug)
    actor.require_editor()
    initial = {"creation_key": key, "name": template.plan["config"]["name"]}
    form = InstallForm(request.POST or None, initial=initial)
    if form.is_valid():
        options = {"name": form.cleaned_data["name"]}
        made = install_template(slug, options, actor=actor, creation_key=key)
        return go_to(request, "agent", made.key)
    context, status = {"template": template, "form": form}, 400 if form.errors else 200
    return render(request, "agents/sharing/install.html", context, status=status)
