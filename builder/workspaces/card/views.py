"""The editor's requests. Each answers with a form for the popover, or with the card redrawn."""

from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_http_methods, require_POST
from django_htmx.http import retarget, trigger_client_event

from builder.records.plan import Plan
from builder.records.region import Region
from builder.workspaces.card import undoing
from builder.workspaces.card.context import editor_context, is_detailed
from builder.workspaces.card.edits import Edited
from builder.workspaces.card.forms import FORMS, Address, EditForm
from builder.workspaces.card.keys import digest
from builder.workspaces.difference import plan_difference
from studio.conversations.access import access_design
from studio.conversations.gates import amend_gate, require_open
from studio.conversations.models import Design, Gate
from studio.errors import Conflict, Invalid, NotFound
from studio.pages import MemberRequest, member_required

MOVES = {"up": -1, "down": 1}


class Whereabouts(forms.Form):
    """Which plan the page was showing, and which part of it is meant."""

    gate = forms.UUIDField()
    version = forms.IntegerField(required=False)
    table = forms.IntegerField(min_value=0, required=False)
    item = forms.IntegerField(min_value=0, required=False)
    column = forms.IntegerField(min_value=0, required=False)


@member_required
@require_GET
def card(request: MemberRequest, design_id: UUID) -> HttpResponse:
    """The card as it is now, for a page that has fallen behind."""
    design = access_design(request.member, design_id)
    gate = _plan_gate(design, _whereabouts(request)["gate"])
    return render(request, "workspaces/card/_card.html", editor_context(design, gate))


@member_required
@require_http_methods(["GET", "POST"])
def edit(request: MemberRequest, design_id: UUID, part: str) -> HttpResponse:
    design = access_design(request.member, design_id)
    where = _whereabouts(request)
    gate = _gate_as_shown(design, where)
    if part not in FORMS or (FORMS[part].needs_details and not is_detailed(gate)):
        raise NotFound("That is not part of this plan.")
    step = request.POST.get("step", "save") if request.method == "POST" else "open"
    form = FORMS[part](
        Plan.model_validate(gate.payload["plan"]),
        Address(where["table"], where["item"], where["column"]),
        Region.of(design.organisation),
        request.POST if step == "save" else None,
    )
    if step == "redraw":
        form.redraw(request.POST)
    if step in ("open", "redraw"):
        return _popover(request, "_form.html", form=form)
    return _attempt(request, design, gate, form, step)


@member_required
@require_POST
def undo(request: MemberRequest, design_id: UUID) -> HttpResponse:
    design = access_design(request.member, design_id)
    request.member.require_editor()
    gate = _gate_as_shown(design, _whereabouts(request))
    return _save(request, design, gate, undoing.earlier_plan(request.POST.get("kept", ""), gate))


def _whereabouts(request: MemberRequest) -> dict[str, Any]:
    where = Whereabouts(request.GET)
    if not where.is_valid():
        raise NotFound("That is not part of this plan.")
    return where.cleaned_data


def _plan_gate(design: Design, gate_id: UUID) -> Gate:
    gate = require_open(design.open_gate, gate_id)
    if gate.type != "plan":
        raise NotFound("There is no plan to edit.")
    return gate


def _gate_as_shown(design: Design, where: dict[str, Any]) -> Gate:
    gate = _plan_gate(design, where["gate"])
    if where["version"] != gate.version:
        raise Conflict("The plan was changed in another tab, so nothing was done here.")
    return gate


def _attempt(
    request: MemberRequest, design: Design, gate: Gate, form: EditForm, step: str
) -> HttpResponse:
    template = "_form.html" if step == "save" else "_confirm.html"
    try:
        edited = _apply(form, step)
    except Invalid as refusal:
        if form.is_bound:
            form.refuse(refusal)
        return _popover(request, template, status=422, form=form, step=step, refusal=refusal)
    if edited is None:
        return _popover(request, template, status=422, form=form)
    # Agreement is to these very effects: if more typing changes them, the author is asked again.
    agreement = digest(step, *edited.effects)
    if edited.effects and request.POST.get("agreed") != agreement:
        return _popover(
            request, template, form=form, step=step, effects=edited.effects, agreement=agreement
        )
    return _save(request, design, gate, edited.plan, undoable=step == "remove")


def _apply(form: EditForm, step: str) -> Edited | None:
    if step == "save":
        return form.save() if form.is_valid() else None
    if form.adding or step not in ("remove", *MOVES):
        raise NotFound("That is not part of this plan.")
    return form.remove() if step == "remove" else form.move(MOVES[step])


def _save(
    request: MemberRequest, design: Design, gate: Gate, new: Plan, *, undoable: bool = False
) -> HttpResponse:
    old = Plan.model_validate(gate.payload["plan"])
    changes = {"plan": new.model_dump(mode="json")}
    gate = amend_gate(
        design,
        gate.pk,
        gate.version,
        lambda payload: payload | changes,
        actor=request.member,
        title=new.template_name,
    )
    said = ". ".join(change.text for change in plan_difference(old, new)[:3])
    context = editor_context(design, gate)
    if undoable:
        context["undo"] = {"said": said, "kept": undoing.keepsake(old, gate)}
    response = render(request, "workspaces/card/_card.html", context)
    # With no settling time, the new controls work from the moment that they appear.
    response["HX-Reswap"] = "outerHTML settle:0ms"
    retarget(response, "#plan-card")
    return trigger_client_event(response, "plan-edited", {"said": said}, after="swap")


def _popover(
    request: MemberRequest, template: str, status: int = 200, **context: Any
) -> HttpResponse:
    context["url"] = request.get_full_path()
    return render(request, f"workspaces/card/{template}", context, status=status)
