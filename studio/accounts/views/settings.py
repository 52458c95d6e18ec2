"""A person's own settings, their organisation's, and their API tokens."""

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from studio.accounts import actions, tokens
from studio.accounts.forms import OrganisationForm, PasswordForm, ProfileForm, TokenForm
from studio.limits.rates import Limit, spend
from studio.outbound.secrets import seal, unseal
from studio.pages import MemberRequest, go_to, member_required

PASSWORD_TRIES = Limit(10, "tries", "an hour", "changing a password", server_wide=True)


@sensitive_post_parameters()
@member_required
def profile(request: MemberRequest) -> HttpResponse:
    user = request.member.user
    initial = {"name": user.name}
    naming = ProfileForm(request.POST if "name" in request.POST else None, initial=initial)
    password = PasswordForm(user, request.POST if "old_password" in request.POST else None)
    if naming.is_valid():
        actions.rename_user(naming.cleaned_data["name"], user=user)
        messages.success(request, "Your name is saved.")
        return go_to(request, "settings")
    if password.is_bound:
        spend(PASSWORD_TRIES, str(user.pk))  # Or a borrowed session could guess the current one.
    if password.is_valid():
        update_session_auth_hash(request, password.save())
        messages.success(request, "Your password is changed. Other devices are signed out.")
        return go_to(request, "settings")
    return render(request, "accounts/profile.html", {"naming": naming, "password": password})


@member_required
def organisation(request: MemberRequest) -> HttpResponse:
    actor = request.member
    if request.method == "POST":
        actor.require_owner()
    form = OrganisationForm(request.POST or None, initial=model_to_dict(actor.organisation))
    if form.is_valid():
        actions.update_organisation(actor=actor, **form.cleaned_data)
        messages.success(request, "The organisation’s settings are saved.")
        return go_to(request, "organisation-settings")
    for field in form.fields.values():
        field.disabled = not actor.is_owner
    return render(request, "accounts/organisation.html", {"form": form})


@never_cache
@member_required
def token_list(request: MemberRequest) -> HttpResponse:
    form = TokenForm(request.POST or None)
    if form.is_valid():
        # It waits in the session for one request, so that a reload makes no second token.
        secret = tokens.issue_token(request.member, form.cleaned_data["name"])
        request.session["sealed_token"] = seal(secret)
        return go_to(request, "tokens")
    sealed = request.session.pop("sealed_token", None)
    context = {
        "form": form,
        "tokens": request.member.tokens.order_by("-pk"),
        "new_token": sealed and unseal(sealed),
    }
    return render(request, "accounts/tokens.html", context)


@require_POST
@member_required
def revoke_token(request: MemberRequest, token_id: int) -> HttpResponse:
    tokens.revoke_token(token_id, actor=request.member)
    messages.success(request, "The token is revoked.")
    return go_to(request, "tokens")
