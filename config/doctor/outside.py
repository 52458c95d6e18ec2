"""The mail server and the language model."""

from smtplib import SMTPAuthenticationError

from django.conf import settings
from django.core.mail import get_connection

from config.doctor.findings import Finding, fault, note, ok
from studio.engines import own, registry


def mail() -> Finding:
    if not settings.MAIL_IS_SET_UP:
        return note("Not set up, so nothing sends mail. EMAIL_URL names a server.")
    if ".smtp." not in settings.EMAIL_BACKEND:
        return note("EMAIL_URL names no server, so mail is written out and not sent.")
    server = f"{settings.EMAIL_HOST}:{settings.EMAIL_PORT}"
    try:
        with get_connection():  # It signs in, and sends nothing.
            pass
    except SMTPAuthenticationError:
        return fault(f"{server} refused the user or the password. Check EMAIL_URL.")
    except OSError as error:
        return fault(f"{server} cannot be used: {str(error).rstrip('.')}. Check EMAIL_URL.")
    if settings.DEFAULT_FROM_EMAIL.endswith("@localhost"):
        return note(f"{server} answers, but few take mail from localhost. Set SAYSO_MAIL_FROM.")
    return ok(f"{server} answers; mail is from {settings.DEFAULT_FROM_EMAIL}")


def engine() -> Finding:
    """The server's. An organisation tests its own key in Settings."""
    choice, status = registry.of_server(), registry.status()
    if status.phase == "failed":
        return fault(status.message)
    if choice.name == "none":
        return note("None, so only organisations with their own keys can design.")
    if not status.ready:
        return note(f"The local model is not ready. {status.message}.")
    if choice.name == "local":  # A question would wait behind those of authors.
        return ok(f"The local model is ready: {status.model}")
    settings.MODEL_SECONDS = min(settings.MODEL_SECONDS, own.TEST_SECONDS)
    models = list(dict.fromkeys([choice.strong, choice.fast]))
    own.ask_if_ready(registry.open_session(choice).engine, models)
    return ok(f"{' and '.join(models)} answered, on {choice.name}")
