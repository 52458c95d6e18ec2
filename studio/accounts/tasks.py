from urllib.parse import urlsplit

from celery import shared_task
from django.contrib.auth.forms import PasswordResetForm


@shared_task
def send_reset_link(email: str, site: str) -> None:
    """Outside the request, whose duration would otherwise show who has an account."""
    form, address = PasswordResetForm({"email": email}), urlsplit(site)
    if form.is_valid():
        form.save(
            domain_override=address.netloc,
            use_https=address.scheme == "https",
            subject_template_name="accounts/reset/subject.txt",
            email_template_name="accounts/reset/email.txt",
        )
