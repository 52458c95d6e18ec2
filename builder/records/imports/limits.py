"""Every limit on imports and exports. docs/imports.md states them."""

MEGABYTE = 1024 * 1024

# In one import
MAX_FILES = 50
MAX_BYTES = 200 * MEGABYTE
MAX_ROWS = 1_000_000
MAX_UPDATES = 200_000  # They are applied in one transaction, so they hold up other writers.

# In one workbook or zip
MAX_UNPACKED = 1024 * MEGABYTE
MAX_UNSTREAMED = 100 * MEGABYTE  # Shared texts and styles, which are held in memory.

MAX_MANIFEST = 10 * MEGABYTE

# In one sheet
MAX_COLUMNS = 500
MAX_CELL = 1_000_000  # Characters.
MAX_LINE = 4_000_000

MAX_ATTEMPTS = 3
REVIEW_DAYS = 7
UNDO_DAYS = 30
