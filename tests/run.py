"""What `bin/test` runs."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

from tests import services

TOOLS = Path(sys.executable).parent
CHECKS = [
    ["ruff", "check", ".", "bin/install"],
    ["ruff", "format", "--check", ".", "bin/install"],
    ["mypy"],
    ["lint-imports"],
    ["django-admin", "makemigrations", "--check", "--dry-run", "--settings=tests.settings"],
]
IN_PARALLEL = ["-q", "-rfER", "--numprocesses=2", "--dist=loadfile"]
# These start browsers and servers, which takes most of the suite's time.
WHOLE_PRODUCT = ["tests/browser", "tests/deployment"]
# These are slow, and show the most with PostgreSQL, so they run only with it.
WITH_SERVICES = [
    f"tests/deployment/test_{name}.py" for name in ("backups", "install", "install_compose", "s3")
]


def run(tool, *words, **env):
    print(f"\n$ {tool} {' '.join(words)}", flush=True)
    command = [TOOLS / tool, *words]
    if code := subprocess.run(command, env={**os.environ, "PYTHONPATH": ".", **env}).returncode:
        sys.exit(code)


def main():
    parser = argparse.ArgumentParser(prog="bin/test", description="Lint, types and tests.")
    parser.add_argument("--all", action="store_true", help="add Chromium, services and the model")
    everything = parser.parse_args().all

    # The tests start Sayso many times, and each start would compile it again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    for check in CHECKS:
        run(*check)
    run("pytest", *IN_PARALLEL, *(f"--ignore={folder}" for folder in WHOLE_PRODUCT))
    if everything:
        run("pytest", *IN_PARALLEL, *WHOLE_PRODUCT, *(f"--ignore={file}" for file in WITH_SERVICES))
        run("pytest", "-q", "tests/fuzzing/api.py")
        with services.postgresql() as database_url, services.redis() as redis_url:
            print("\nThe same tests, on PostgreSQL, Redis and a Celery worker:")
            urls = {"TEST_DATABASE_URL": database_url, "TEST_REDIS_URL": redis_url}
            # Those bring their own services, so they have been run that way already.
            run("pytest", *IN_PARALLEL, "--ignore=tests/deployment/faults", **urls)
        run("pytest", "-q", "-rfER", "-m", "real_model or pipecat")


if __name__ == "__main__":
    main()
