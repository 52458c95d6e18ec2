"""The `sayso` command."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError
from django.db import OperationalError

from config import data_folder
from studio.errors import Refusal


def main(argv: Sequence[str] | None = None) -> None:
    options = vars(_parser().parse_args(argv))
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    data_folder.only_looking = options["command"] == "doctor"
    try:
        django.setup()
        from config import commands  # It needs the apps to be loaded.

        getattr(commands, options.pop("command"))(**options)
    except (CommandError, ImproperlyConfigured, Refusal) as error:
        sys.exit(f"sayso: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
    except OperationalError as error:
        sys.exit(f"sayso: The database cannot be used: {error}")
    except OSError as error:
        sys.exit(f"sayso: {error}. SAYSO_DATA names the data folder, which must be writable.")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="sayso", description="Say what you need, and get it.")
    parser.add_argument("--version", action="version", version=f"sayso {version('sayso')}")
    commands = parser.add_subparsers(dest="command", required=True)

    start = commands.add_parser("start", help="migrate the database and serve the studio")
    start.add_argument("--port", type=_port, default=8000, help="default: 8000")
    start.add_argument("--host", default="127.0.0.1", help="default: 127.0.0.1, this machine only")
    start.add_argument("--no-browser", dest="browser", action="store_false", help="open no page")

    worker = commands.add_parser("worker", help="run turns and builds (needs REDIS_URL)")
    worker.add_argument("--queue", choices=["turns", "visitors", "builds"], help="default: all")
    worker.add_argument("--threads", type=_threads, default=16, help="default: 16")

    commands.add_parser("doctor", help="check the installation; exit 1 if anything is at fault")

    token = commands.add_parser("token", help="print a new API token, making the user if need be")
    token.add_argument("email")
    token.add_argument("--org", metavar="NAME", help="the organisation that the token acts in")
    token.add_argument("--superuser", action="store_true", help="make the user a super-admin")

    tests = commands.add_parser("test-agent", help="run an agent's tests; exit 1 unless all pass")
    tests.set_defaults(command="test_agent")
    tests.add_argument("agent", help="its id, or its name")
    tests.add_argument("--repeat", type=int, default=1, help="play each test this often")
    tests.add_argument("--revision", type=int, help="default: the newest")
    tests.add_argument("--junit", type=Path, metavar="FILE", help="also write JUnit XML")

    backup = commands.add_parser("backup", help="save the whole installation in one archive")
    backup.add_argument("file", type=Path, help="a new file, such as sayso.zip")

    restore = commands.add_parser("restore", help="restore a backup into an empty installation")
    restore.add_argument("file", type=Path)

    password = commands.add_parser("password", help="set a user's password, asking for it twice")
    password.add_argument("email")
    return parser


def _threads(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)


def _port(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 1 to 65535")
    return int(text)
