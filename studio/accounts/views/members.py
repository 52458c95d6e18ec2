"""Who is in the organisation, and who is invited."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from studio.accounts import actions, invitations
from studio.accounts.forms import InvitationForm
from studio.accounts.models import Role
from studio.errors import Conflict
from studio.pages import MemberRequest, go_to, member_required


@never_cache
@member_required
def member_list(request: MemberRequest) -> HttpResponse:
    actor = request.member
    form = InvitationForm(request.POST or None)
    if form.is_valid():
        try:
            secret = invitations.invite(**form.cleaned_data, actor=actor)
        except Conflict as refusal:
            form.add_error("email", refusal.message)
        else:
            link = request.build_absolute_uri(reverse("join", args=[secret]))
            request.session["new_invitation"] = {"link": link, "email": form.cleaned_data["email"]}
            return go_to(request, "members")
    context = {
        "form": form,
        "roles": Role.choices,
        "members": actor.organisation.members.select_related("user").order_by("pk"),
        "invitations": invitations.waiting(actor) if actor.is_owner else [],
        "new_invitation": request.session.pop("new_invitation", None),
        "days": invitations.LIFETIME.days,
    }
    return render(request, "accounts/members.html", context)


@require_POST
@member_required
def change_role(request: MemberRequest, member_id: int) -> HttpResponse:
    try:
        member = actions.change_role(member_id, request.POST.get("role", ""), actor=request.member)
        messages.success(request, f"{member.user} now has the {member.role} role.")
    except Conflict as refusal:
        messages.error(request, refusal.message)
    return go_to(request, "members")


@require_POST
@member_required
def remove(request: MemberRequest, member_id: int) -> HttpResponse:
    try:
        member = actions.remove_member(member_id, actor=request.member)
    except Conflict as refusal:
        messages.error(request, refusal.message)
        return go_to(request, "members")
    messages.success(request, f"{member.user} is no longer in {member.organisation}.")
    return go_to(request, "/" if member_id == request.member.pk else "members")


@require_POST
@member_required
def withdraw(request: MemberRequest, invitation_id: int) -> HttpResponse:
    invitations.withdraw(invitation_id, actor=request.member)
    messages.success(request, "The invitation is withdrawn.")
    return go_to(request, "members")
