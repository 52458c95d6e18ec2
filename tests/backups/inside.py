"""Works inside the installation that the environment names, with no server and so no timers.

python -m tests.backups.inside STEP NOTES.json

`fill` writes the notes. The other steps print what the API answers now: `read` does no more,
`carry_on` then makes changes, and `upgrade` also migrates first.
"""

import json
import os
import sys
from pathlib import Path

import django
from django.conf import settings
from django.core.management import call_command


def main(step, path):
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    settings.WORK_RUNNER = "tests.conversations.helpers.IdleRunner"
    settings.ALLOWED_HOSTS = ["localhost", "testserver"]
    from tests.backups import contents

    if step == "fill":
        call_command("migrate", verbosity=0)
        notes = contents.fill()
        Path(path).write_text(json.dumps(notes | {"answers": contents.read(notes)}))
        return
    if step == "upgrade":
        call_command("migrate", verbosity=0)
    notes = json.loads(Path(path).read_text())
    print(json.dumps(contents.read(notes)))
    if step != "read":
        contents.carry_on(notes)


if __name__ == "__main__":
    main(*sys.argv[1:])
