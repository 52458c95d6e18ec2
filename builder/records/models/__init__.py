"""A workspace's stored structure and logs. Its records live in tables of their own: see `ddl`."""

from builder.records.models.history import Attachment, Change, Event
from builder.records.models.rules import Outcome, RuleRun, StoredRule
from builder.records.models.structure import StoredField, StoredPart, StoredTable, Workspace
from builder.records.models.views import StoredView

__all__ = [
    "Attachment",
    "Change",
    "Event",
    "Outcome",
    "RuleRun",
    "StoredField",
    "StoredPart",
    "StoredRule",
    "StoredTable",
    "StoredView",
    "Workspace",
]
