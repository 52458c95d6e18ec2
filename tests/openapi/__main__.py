"""`python -m tests.openapi` makes today's API the baseline, and says what that gives up."""

import json
import os

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tests.openapi import promises  # noqa: E402
from tests.openapi.test_compatibility import BASELINE, todays  # noqa: E402

now = todays()
for line in promises.broken(json.loads(BASELINE.read_text()), now):
    print(line)
BASELINE.write_text(promises.as_text(now))
