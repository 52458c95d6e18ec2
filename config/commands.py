"""What the `sayso` subcommands do."""

import logging
import sys
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command

from config import migrating, services
from config.backup import emptiness
from config.backup.commands import backup, restore  # noqa: F401  The command line calls them.
from studio.accounts import row_security, throttling
from studio.accounts.actions import ensure_member
from studio.accounts.tokens import issue_token
from studio.conversations import offering
from studio.engines import registry

logger = logging.getLogger(__name__)


def start(*, host: str, port: int, browser: bool) -> None:
    _check_settings()
    from config import server  # Importing Daphne takes a while, and installs its reactor.

    with server.sole_use(host, port):
        migrating.migrate()
        _warn_of_role()
        server.serve(host, port, browser=browser)


def worker(*, queue: str | None, threads: int) -> None:
    if not settings.REDIS_URL:
        raise ImproperlyConfigured(
            "A worker needs REDIS_URL. Without Redis, `sayso start` does the work itself."
        )
    _check_settings()
    migrating.catch_up()
    _warn_of_role()
    from config import worker

    worker.serve([queue] if queue else ["turns", "builds"], threads)


def doctor() -> None:
    from config.doctor import report

    logging.disable()  # Each fault has its own line.
    sys.exit(report())


def token(*, email: str, org: str | None, superuser: bool) -> None:
    services.require_database()
    emptiness.require_no_broken_restore()
    migrating.catch_up()
    print(issue_token(ensure_member(email, org, superuser), "Command line"))


def test_agent(*, agent: str, repeat: int, revision: int | None, junit: Path | None) -> None:
    from builder.agents.runtime.testing.command import run_from_terminal

    registry.configured()
    services.require_database()
    try:
        sys.exit(run_from_terminal(agent, repeat=repeat, revision=revision, junit=junit))
    finally:
        registry.shutdown()


def password(*, email: str) -> None:
    services.require_database()
    call_command("changepassword", email.lower())
    throttling.forgive(email)


def _check_settings() -> None:
    registry.configured()  # Refuses an engine that it does not know.
    offering.check_setting()
    services.require_database()
    services.require_redis()
    emptiness.require_no_broken_restore()


def _warn_of_role() -> None:
    if warning := row_security.warning():
        logger.warning("%s", warning)
