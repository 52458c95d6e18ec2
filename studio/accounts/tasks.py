import uuid
from urllib.parse import urlsplit

from celery import Task, shared_task
from django.contrib.auth.forms import PasswordResetForm
from django.contrib.sessions.models import Session
from django.utils import timezone

from studio import chores
from studio.accounts.models import Invitation
from studio.limits.rates import Limit, TooMany, spend

ONCE = Limit(1, "mail", "an hour", "each task", server_wide=True)


@shared_task(bind=True)
def send_reset_link(task: Task, email: str, site: str) -> None:
    """Outside the request, whose duration would otherwise show who has an account."""
    try:
        spend(ONCE, task.request.id or uuid.uuid4().hex)
    except TooMany:  # The broker has delivered it before.
        return
    form, address = PasswordResetForm({"email": email}), urlsplit(site)
    if form.is_valid():
        form.save(
            domain_override=address.netloc,
            use_https=address.scheme == "https",
            subject_template_name="accounts/reset/subject.txt",
            email_template_name="accounts/reset/email.txt",
        )


@chores.every(chores.HOUR)
def forget_expired_sessions_and_invitations() -> None:
    chores.clear(Session.objects.filter(expire_date__lt=timezone.now()))
    chores.clear(Invitation.objects.filter(expires_at__lt=timezone.now() - 30 * chores.DAY))
