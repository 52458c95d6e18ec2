"""A forgotten password. Every answer is the same whether or not the address has an account."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views as auth_views
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse_lazy

from studio import work
from studio.accounts import throttling
from studio.accounts.forms import NewPasswordForm
from studio.accounts.links import site_address
from studio.accounts.tasks import send_reset_link
from studio.limits.rates import Limit, TooMany, address_of, spend

BY_VISITOR = Limit(10, "requests", "an hour", "each visitor", server_wide=True)
BY_EMAIL = Limit(3, "links", "an hour", "each email address", server_wide=True)


class AskForLink(auth_views.PasswordResetView):
    template_name = "accounts/reset/ask.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(has_mail=settings.MAIL_IS_SET_UP, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        if not settings.MAIL_IS_SET_UP:
            return self.form_invalid(form)
        email = form.cleaned_data["email"].lower()
        try:
            with transaction.atomic():
                spend(BY_VISITOR, address_of(self.request))
                spend(BY_EMAIL, email)
        except TooMany as refusal:
            form.add_error(None, refusal.message)
            return self.render_to_response(self.get_context_data(form=form), status=refusal.status)
        work.enqueue(send_reset_link, email, site_address(self.request), on="deliveries")
        return redirect("reset-link-sent")


class LinkSent(auth_views.PasswordResetDoneView):
    template_name = "accounts/reset/sent.html"


class ChoosePassword(auth_views.PasswordResetConfirmView):
    template_name = "accounts/reset/choose.html"
    form_class = NewPasswordForm
    success_url = reverse_lazy("sign-in")

    def form_valid(self, form: Any) -> HttpResponse:
        throttling.forgive(form.user.email)
        messages.success(self.request, "Your password is changed. Sign in with the new one.")
        return super().form_valid(form)
