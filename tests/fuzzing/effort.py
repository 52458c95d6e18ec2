"""The suite tries a few seeded examples. FUZZ=N tries N new ones."""

import os

from hypothesis import HealthCheck, Phase, settings

ASKED = int(os.environ.get("FUZZ", 0))


def effort(usual):
    return settings(
        max_examples=ASKED or usual,
        phases=[Phase.generate],  # Shrinking would import a file hundreds of times.
        derandomize=not ASKED,
        suppress_health_check=list(HealthCheck),
    )
