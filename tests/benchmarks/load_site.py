"""What the load benchmarks share: Sayso's processes, people to use them, and figures."""

import gc
import os
import signal
import statistics
import sys

import django
import psutil

from tests.services import free_port, listens, wait_for


def join(installation):
    """Make this process one of the installation's, to migrate and fill its database."""
    os.environ.clear()
    os.environ.update(installation.env, DJANGO_SETTINGS_MODULE="config.settings")
    django.setup()
    gc.freeze()
    gc.set_threshold(20_000)  # As in the server.
    from config import migrating

    migrating.migrate()


def tidy_up_on_sigterm():
    signal.signal(signal.SIGTERM, signal.default_int_handler)


def sign_up(email, organisation):
    """The member, an API token and a signed-in session's key."""
    from django.test import Client

    from studio.accounts.actions import ensure_member
    from studio.accounts.tokens import issue_token

    member, client = ensure_member(email, organisation, False), Client()
    client.force_login(member.user, "django.contrib.auth.backends.ModelBackend")
    return member, issue_token(member, "Benchmark"), client.session.session_key


def spawn(installation, *words, **env):
    installation.processes.append(installation._spawn(*words, **env))
    return psutil.Process(installation.processes[-1].pid)


def start_web(installation, **env):
    port = free_port()
    return spawn(installation, "start", "--port", str(port), "--no-browser", **env), port


def wait_for_web(installation, port):
    def is_up():
        if any(process.poll() is not None for process in installation.processes):
            sys.exit(installation.output)
        return listens(port)

    wait_for(is_up, "the server", seconds=300)


def processor_seconds(process):
    """With its children's, living or not, as PostgreSQL has one for each connection."""
    if process.pid == os.getpid():  # Its children are the processes that are measured.
        return sum(process.cpu_times()[:2])
    seconds = sum(process.cpu_times()[:4])
    for child in process.children():
        try:
            seconds += sum(child.cpu_times()[:2])
        except psutil.NoSuchProcess:
            continue
    return seconds


def megabytes(process):
    return process.memory_info().rss / 2**20


def private_megabytes(process):
    """Leaves out what it shares with others, such as PostgreSQL's buffers."""
    try:
        held = process.memory_info()
    except psutil.NoSuchProcess:
        return 0
    return (held.rss - held.shared) / 2**20


def spread(seconds):
    if len(seconds) < 2:
        return "too few to say"
    cuts = statistics.quantiles(seconds, n=100, method="inclusive")
    figures = {"median": cuts[49], "p95": cuts[94], "most": max(seconds)}
    said = ", ".join(f"{name} {value * 1000:,.0f} ms" for name, value in figures.items())
    return f"{said} (of {len(seconds):,})"


def say(name, figure):
    print(f"{name:<46}{figure}", flush=True)
