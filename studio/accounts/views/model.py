"""The organisation's own provider and key. For owners alone."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from studio.accounts.forms import EngineForm
from studio.conversations import pinning
from studio.engines import own, registry
from studio.errors import Invalid, Refusal
from studio.pages import MemberRequest, go_to, member_required
from studio.text import counted, listed, quoted


@never_cache
@sensitive_post_parameters()
@member_required
def model(request: MemberRequest) -> HttpResponse:
    actor = request.member
    actor.require_owner()
    if request.method == "POST":
        try:
            own.use(_read(request), actor=actor)
        except Invalid as refusal:
            return _outcome(request, refusal.message, status=422)
        messages.success(request, "Saved. New designs and all agents now use this model.")
        return go_to(request, "model-settings")
    saved = own.own_engine_of(actor.organisation)
    context = {
        "form": EngineForm(saved),
        "saved": saved,
        "status": registry.status(),
        "older": pinning.on_another_engine(actor).count(),
    }
    return render(request, "accounts/model.html", context)


@require_POST
@sensitive_post_parameters()
@member_required
def test(request: MemberRequest) -> HttpResponse:
    request.member.require_owner()
    try:
        engine = _read(request)
        own.try_out(engine, actor=request.member)
    except Refusal as refusal:
        return _outcome(request, refusal.message, status=422)
    names = listed(map(quoted, dict.fromkeys([engine.strong, engine.fast])))
    return _outcome(request, f"It works: {names} answered.", status=200)


@require_POST
@member_required
def remove(request: MemberRequest) -> HttpResponse:
    own.use(None, actor=request.member)
    messages.success(request, "The key is removed. New designs and agents use the server’s model.")
    return go_to(request, "model-settings")


@require_POST
@member_required
def move_designs(request: MemberRequest) -> HttpResponse:
    moved = pinning.move_to_current_engine(actor=request.member)
    messages.success(request, f"Moved {counted(moved, 'design')}.")
    return go_to(request, "model-settings")


def _read(request: MemberRequest) -> own.OwnEngine:
    sent = {name: request.POST.get(name, "") for name in EngineForm.base_fields}
    return own.checked(**sent, actor=request.member)


def _outcome(request: MemberRequest, text: str, *, status: int) -> HttpResponse:
    """The form is left as it is, so that the key need be neither sent back nor typed again."""
    context = {"text": text, "ok": status == 200}
    return render(request, "accounts/_model_outcome.html", context, status=status)
