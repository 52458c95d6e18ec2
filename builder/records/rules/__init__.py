"""Rules: when something happens to a record, change a record, create one, or send word."""

from builder.records.rules.references import for_sharing, is_basic, renamed, uses
from builder.records.rules.sentences import (
    ACTIONS,
    ALL_ACTIONS,
    ALL_TRIGGERS,
    TRIGGERS,
    Wording,
    describe,
    wording,
)

__all__ = [
    "ACTIONS",
    "ALL_ACTIONS",
    "ALL_TRIGGERS",
    "TRIGGERS",
    "Wording",
    "describe",
    "for_sharing",
    "is_basic",
    "renamed",
    "uses",
    "wording",
]
