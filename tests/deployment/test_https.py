"""The settings for a server behind an HTTPS proxy, which are read as a process starts."""

import json
import os
import subprocess
import sys

PROBE = """
import json, django
from django.core.management import call_command
from django.test import Client

django.setup()
call_command("check", deploy=True, fail_level="WARNING")
client = Client(headers={"host": "sayso.example"})
plain, probe = client.get("/api/docs"), client.get("/healthz")
secure = client.get("/nowhere", headers={"x-forwarded-proto": "https"})
print(json.dumps([plain["Location"], probe.status_code, secure["Strict-Transport-Security"]]))
"""


def test_the_deployment_check_is_clean_and_only_a_probe_may_use_plain_http(tmp_path):
    environment = os.environ | {
        "DJANGO_SETTINGS_MODULE": "config.settings",
        "SAYSO_DATA": str(tmp_path),
        "SAYSO_HTTPS_PROXY": "true",
        "SAYSO_ALLOWED_HOSTS": "sayso.example",
    }

    ran = subprocess.run(
        [sys.executable, "-c", PROBE], env=environment, capture_output=True, text=True
    )

    assert ran.returncode == 0, ran.stderr
    assert json.loads(ran.stdout.splitlines()[-1]) == [
        "https://sayso.example/api/docs",
        200,
        "max-age=31536000; includeSubDomains",
    ]
