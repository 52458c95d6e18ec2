"""The real settings, on a throw-away data folder and with no model."""

import atexit
import os
import shutil
import tempfile

os.environ["SAYSO_DATA"] = tempfile.mkdtemp(prefix="sayso-test-")
os.environ["SAYSO_ENGINE"] = "none"
os.environ["SAYSO_S3_URL"] = ""
atexit.register(shutil.rmtree, os.environ["SAYSO_DATA"], ignore_errors=True)

# Tests never use the developer's own services, only those that they are handed by name.
for name in ("DATABASE_URL", "REDIS_URL"):
    os.environ[name] = os.environ.get(f"TEST_{name}", "")
if os.environ["REDIS_URL"]:
    # A database for each test process, or one's Celery worker would take the other's tasks.
    os.environ["REDIS_URL"] += "/" + os.environ.get("PYTEST_XDIST_WORKER", "0").removeprefix("gw")

from config.settings import *  # noqa: E402, F403
from config.settings import ALLOWED_HOSTS, DATA_DIR, DATABASES  # noqa: E402

if not os.environ["DATABASE_URL"]:
    # Threads lock an in-memory database.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"

ALLOWED_HOSTS = [*ALLOWED_HOSTS, "testserver"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True
# Only tests/deployment has Celery workers, in processes of their own.
WORK_RUNNER = "studio.work.ThreadRunner"
