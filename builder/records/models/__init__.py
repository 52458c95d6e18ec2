"""A workspace's stored structure and logs. Its records live in tables of their own: see `ddl`."""

from builder.records.models.history import Attachment, Change, Event, TrashedRecord
from builder.records.models.rules import DateArrival, Outcome, RuleRun, RuleState, StoredRule
from builder.records.models.structure import StoredField, StoredPart, StoredTable, Workspace
from builder.records.models.tallies import KeptTally
from builder.records.models.views import AskedIndex, Revision, StoredView

__all__ = [
    "AskedIndex",
    "Attachment",
    "Change",
    "DateArrival",
    "Event",
    "KeptTally",
    "Outcome",
    "Revision",
    "RuleRun",
    "RuleState",
    "StoredField",
    "StoredPart",
    "StoredRule",
    "StoredTable",
    "StoredView",
    "TrashedRecord",
    "Workspace",
]
