"""Rules: when something happens to a record, change it or create another."""

from builder.records.rules.sentences import ACTIONS, TRIGGERS, Wording, describe, wording

__all__ = ["ACTIONS", "TRIGGERS", "Wording", "describe", "wording"]
