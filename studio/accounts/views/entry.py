"""Ways in: signing in, the first account, invitations, and switching organisation."""

import math
from typing import Any

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import rotate_token
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from studio.accounts import first_account, invitations, regions, throttling
from studio.accounts.forms import NewAccountForm, OrganisationForm, SignInForm
from studio.accounts.middleware import SESSION_KEY, seats_in
from studio.accounts.models import Member, User
from studio.errors import NotFound
from studio.pages import MemberRequest, go_to, member_required
from studio.text import counted


class SignIn(LoginView):
    form_class = SignInForm
    template_name = "accounts/sign_in.html"
    redirect_authenticated_user = True

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(needs_setup=first_account.is_needed(), **kwargs)


def locked_out(request: HttpRequest, response: HttpResponse, credentials: Any) -> HttpResponse:
    """What django-axes answers in place of the sign-in page's own response."""
    seconds = max(1, throttling.seconds_to_wait(request, credentials))
    context = {
        "form": SignInForm(request, initial={"username": request.POST.get("username")}),
        "next": request.POST.get("next", ""),
        "wait": counted(math.ceil(seconds / 60), "minute"),
    }
    refusal = render(request, "accounts/sign_in.html", context, status=429)
    refusal["Retry-After"] = seconds
    return refusal


def enter(request: MemberRequest, member: Member) -> HttpResponse:
    if request.user != member.user:
        login(request, member.user, "django.contrib.auth.backends.ModelBackend")
    elif request.member != member:
        # A form left open in another tab would otherwise act on the new organisation.
        rotate_token(request)
    request.session[SESSION_KEY] = member.organisation_id
    return go_to(request, "/")


@never_cache
@sensitive_post_parameters()
def set_up(request: MemberRequest, secret: str) -> HttpResponse:
    first_account.check_secret(secret)
    account = NewAccountForm(request.POST or None)
    organisation = OrganisationForm(request.POST or None, prefix="organisation")
    if account.is_valid() and organisation.is_valid():
        member = first_account.create_first_account(
            secret,
            email=account.cleaned_data["email"],
            name=account.cleaned_data["name"],
            password=account.cleaned_data["password"],
            organisation=organisation.cleaned_data,
        )
        return enter(request, member)
    context = {
        "account": account,
        "organisation": organisation,
        "currencies": regions.currency_by_country(),
    }
    return render(request, "accounts/first_account.html", context)


@never_cache
@sensitive_post_parameters()
def join(request: MemberRequest, secret: str) -> HttpResponse:
    invitation = invitations.access_invitation(secret)
    invited = User.objects.filter(email=invitation.email).first()
    form = NewAccountForm(request.POST or None, initial={"email": invitation.email})
    form.fields["email"].disabled = True

    if request.method == "POST" and isinstance(request.user, User):
        member = invitations.accept(invitation, user=request.user)
    elif form.is_valid():
        name, password = form.cleaned_data["name"], form.cleaned_data["password"]
        member = invitations.accept_as_new_user(invitation, name=name, password=password)
    else:
        context = {"invitation": invitation, "invited": invited, "form": form}
        return render(request, "accounts/join.html", context)
    messages.success(request, f"You have joined {member.organisation}.")
    return enter(request, member)


@require_POST
@member_required
def switch_organisation(request: MemberRequest) -> HttpResponse:
    for seat in seats_in(request.member.user.memberships.all()):
        if str(seat.organisation_id) == request.POST.get("organisation"):
            return enter(request, seat)
    raise NotFound("You are not a member of that organisation.")
