"""Throw-away PostgreSQL, Redis and S3 servers on loopback."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psycopg


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, what, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.05)
    return result


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def find_program(name, package):
    """Debian keeps PostgreSQL's server programs off the PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    found = debian[-1] if debian else shutil.which(name)
    return found or sys.exit(f"{name} was not found. Install the package {package}.")


@dataclass
class Server:
    url: str
    start: Callable
    crash: Callable

    @contextmanager
    def down(self):
        self.crash()
        try:
            yield
        finally:
            self.start()

    @contextmanager
    def running(self):
        self.start()
        try:
            yield self
        finally:
            self.crash()


@contextmanager
def postgresql():
    with postgresql_server() as server:
        yield server.url


@contextmanager
def postgresql_server():
    initdb, pg_ctl = (find_program(name, "postgresql") for name in ("initdb", "pg_ctl"))
    user = "postgres" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.
    port = free_port()
    with tempfile.TemporaryDirectory(prefix="sayso-postgresql-") as folder:
        if user:
            shutil.chown(folder, user)

        def run(*words):
            subprocess.run(words, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        run(initdb, "-D", "data", "-U", "admin", "-A", "trust", "-E", "UTF8", "--locale=C", "-N")
        options = f"-h 127.0.0.1 -p {port} -k '' -c fsync=off -c max_connections=200"
        options += " -c track_commit_timestamp=on"  # The load benchmark times from the commit.
        server = Server(
            f"postgres://sayso@127.0.0.1:{port}/sayso",
            start=lambda: run(pg_ctl, "-D", "data", "-l", "log", "-o", options, "-w", "start"),
            crash=lambda: run(pg_ctl, "-D", "data", "-m", "immediate", "stop"),
        )
        with server.running():
            # Row-level security does not bind a superuser, so the tests must not run as one.
            with psycopg.connect(f"postgres://admin@127.0.0.1:{port}/postgres") as admin:
                admin.autocommit = True
                admin.execute("CREATE ROLE sayso LOGIN CREATEDB")
                admin.execute("CREATE DATABASE sayso OWNER sayso")
            yield server


@contextmanager
def redis():
    with redis_server() as server:
        yield server.url


def redis_server():
    """It saves nothing, so it starts empty each time."""
    port, processes = free_port(), []
    program = find_program("redis-server", "redis-server")
    words = [program, "--bind", "127.0.0.1", "--port", str(port), "--save", ""]

    def start():
        processes.append(subprocess.Popen(words, stdout=subprocess.DEVNULL))
        wait_for(lambda: listens(port), "Redis")

    def crash():
        processes[-1].kill()
        processes[-1].wait()

    return Server(f"redis://127.0.0.1:{port}", start, crash).running()


@contextmanager
def seaweedfs():
    """Yields its address. Each key's secret is its name, and `reader` may not write."""
    program = shutil.which("weed") or sys.exit("weed was not found. Install SeaweedFS.")
    rights = {"writer": ["Admin", "Read", "List", "Write"], "reader": ["Read", "List"]}
    identities = [
        {"name": key, "credentials": [{"accessKey": key, "secretKey": key}], "actions": actions}
        for key, actions in rights.items()
    ]
    parts = ("master", "volume", "filer", "s3")
    ports = {f"{part}.port{kind}": free_port() for part in parts for kind in ("", ".grpc")}
    with tempfile.TemporaryDirectory(prefix="sayso-s3-") as folder:
        Path(folder, "s3.json").write_text(json.dumps({"identities": identities}))
        words = [
            *(program, "server", "-dir=.", "-ip=127.0.0.1", "-ip.bind=127.0.0.1"),
            *("-master.telemetry=false", "-master.volumeSizeLimitMB=256", "-volume.max=50"),
            *("-s3", "-s3.config=s3.json", "-s3.port.iceberg=0"),
            *(f"-{part}.localSocket={folder}/{part}.sock" for part in ("filer", "s3")),
            *(f"-{name}={port}" for name, port in ports.items()),
        ]
        with subprocess.Popen(words, cwd=folder, stderr=subprocess.DEVNULL) as server:
            try:
                wait_for(lambda: listens(ports["s3.port"]), "SeaweedFS")
                yield f"127.0.0.1:{ports['s3.port']}"
            finally:
                server.kill()
