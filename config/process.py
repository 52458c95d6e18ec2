"""What the server and the workers both do to their process."""

import gc
import sys

from django.db import connections

from studio import live


def settle() -> None:
    """Call it once everything is loaded, just before serving."""
    connections.close_all()
    # What is loaded by now stays for good, and a request alone makes thousands of objects.
    gc.freeze()
    gc.set_threshold(20_000)
    sys.setswitchinterval(live.SWITCH_SECONDS)
