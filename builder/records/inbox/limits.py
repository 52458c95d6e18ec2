"""Every limit on incoming messages. docs/messages.md states them."""

from datetime import timedelta

from studio.limits.rates import Limit

MAX_BYTES = 3 * 1024 * 1024  # The most that Meta sends.
MAX_MESSAGES = 1_000  # In one delivery; again Meta's own most.
AT_A_TIME = 50  # In one transaction, during which nobody else writes to the workspace.
MAX_ID = 200
MAX_SECRET = 200
CLOCK_TOLERANCE = timedelta(minutes=5)
REMEMBERED_FOR = timedelta(days=30)  # WhatsApp tries again for seven.
LOG_LENGTH = 100

# Counted apart, so that nobody without a secret can use up what signed deliveries need.
DELIVERIES = Limit(1_200, "deliveries", "a minute", "this inbox")
UNSIGNED = Limit(60, "unsigned requests", "a minute", "each sender")
