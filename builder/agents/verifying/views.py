from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from builder.agents.verifying import signed
from builder.agents.verifying.customers import passkeys_of, remove_passkey
from studio.pages import MemberRequest, go_to, member_required

PAGE_SIZE = 30


@require_safe
@member_required
def customers(request: MemberRequest) -> HttpResponse:
    search = request.GET.get("search", "")
    passkeys = passkeys_of(request.member, search)
    context = {
        "page": Paginator(passkeys, PAGE_SIZE).get_page(request.GET.get("page")),
        "search": search,
        "secrets": signed.working_secrets(),
        "can_mail": settings.MAIL_IS_SET_UP,
    }
    return render(request, "agents/verifying/customers.html", context)


@require_POST
@never_cache
@member_required
def rotate(request: MemberRequest) -> HttpResponse:
    """A fragment, so that reloading the page cannot replace the secret once more."""
    secret = signed.rotate_secret(actor=request.member, overlap="at_once" not in request.POST)
    context = {"new_secret": secret, "secrets": signed.working_secrets()}
    return render(request, "agents/verifying/_secret.html", context)


@require_POST
@member_required
def remove(request: MemberRequest, passkey_id: int) -> HttpResponse:
    passkey = remove_passkey(passkey_id, actor=request.member)
    messages.success(request, f"Removed a passkey of {passkey.email}.")
    return go_to(request, "agent-customers")
