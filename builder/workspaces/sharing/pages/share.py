"""The Share page: it shows exactly what would be shared, and shares nothing else."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from builder.records.models import Workspace
from builder.records.plan import Plan
from builder.records.workspaces import access_workspace
from builder.workspaces.difference import plan_difference
from builder.workspaces.sharing import actions
from builder.workspaces.sharing.actions import Listing
from catalog import gallery
from catalog.models import MAX_CATEGORY, MAX_DESCRIPTION, MAX_NAME, Source, Template
from studio.errors import Refusal
from studio.pages import MemberRequest, go_to, member_required


class ShareForm(forms.Form):
    name = forms.CharField(max_length=MAX_NAME, widget=forms.TextInput({"dir": "auto"}))
    category = forms.CharField(
        max_length=MAX_CATEGORY,
        required=False,
        widget=forms.TextInput({"dir": "auto", "list": "categories", "autocomplete": "off"}),
    )
    description = forms.CharField(
        max_length=MAX_DESCRIPTION,
        required=False,
        help_text="Say who it is for and what it helps with. People find it by these words.",
        widget=forms.Textarea({"dir": "auto", "rows": 4}),
    )
    samples = forms.BooleanField(label="Include the sample rows", required=False)


@member_required
@never_cache
@require_http_methods(["GET", "POST"])
def share(request: MemberRequest, workspace_id: UUID) -> HttpResponse:
    workspace = access_workspace(request.member, workspace_id, edit=True)
    last = actions.last_shared(workspace, actor=request.member)
    if request.htmx.target == "share-preview":
        context = _preview(workspace, last, samples="samples" in request.GET)
        return render(request, "catalog/workspace/_share_preview.html", context)

    status = 200
    if request.method == "GET":
        listed = last or workspace
        initial = {"name": listed.name, "category": listed.category, "samples": True}
        form = ShareForm(initial=initial | {"description": listed.description})
    else:
        form, status = ShareForm(request.POST), 400
        try:
            if form.is_valid():
                return _share(request, workspace, Listing(**form.cleaned_data))
        except Refusal as refusal:
            form.add_error(None, refusal.message)
            status = refusal.status
    if private := actions.has_private_samples(workspace):
        form.fields["samples"].widget = forms.HiddenInput()
    context = {
        "form": form,
        "categories": [name for name, _ in gallery.categories(gallery.browse())],
        "private_samples": private,
        **_preview(workspace, last, samples=bool(form["samples"].value())),
    }
    return render(request, "catalog/workspace/share.html", context, status=status)


def _share(request: MemberRequest, workspace: Workspace, listing: Listing) -> HttpResponse:
    shown = request.POST.get("shown", "")
    template = actions.share_workspace(
        workspace, actor=request.member, source=Source.BUTTON, listing=listing, shown=shown
    )
    messages.success(request, "Shared. A super-admin will review it.")
    return go_to(request, template)


def _preview(workspace: Workspace, last: Template | None, *, samples: bool) -> dict[str, Any]:
    plan = actions.shared_plan(workspace, Listing(samples=samples))
    context = {"workspace": workspace, "plan": plan, "shown": actions.fingerprint(plan)}
    if last is None:
        return context
    # The name, category and description are in the form, where the author can see them.
    parts = {"objects", "relations", "automations"}
    before = Plan.model_validate(last.plan | plan.model_dump(exclude=parts))
    return {**context, "last": last, "changes": plan_difference(before, plan)}
