"""What the conversations about a workspace must forget when a record is erased."""

from typing import Any

from django.db.models import Model, QuerySet

from builder.records.changes.effects import without_examples
from builder.records.mentions import Names
from builder.records.traces import Erased
from studio.conversations.models import Design, Event, Gate, Message, Turn


def forget(erased: Erased, **signal: Any) -> None:
    """A difference quotes cells without saying whose they are, so all its examples go."""
    designs = Design.objects.filter(memory__workspace_id=str(erased.table.workspace_id))
    gates, names = Gate.objects.filter(design__in=designs), erased.distinctive
    # The plan that waits for approval is the author's own, and must stay as they saw it.
    _rewrite(gates.filter(is_open=True), Names([]), "payload")
    _rewrite(gates.filter(is_open=False), names, "payload", "memo")
    _rewrite(Event.objects.filter(design__in=designs), names, "data")
    _rewrite(Message.objects.filter(design__in=designs), names, "text", "answers")
    _rewrite(Turn.objects.filter(design__in=designs), names, "move", "activities", "error")
    _rewrite(designs, names, "memory")


def _rewrite(rows: QuerySet[Model], names: Names, *columns: str) -> None:
    for pk, *values in list(rows.values_list("pk", *columns)):
        pairs = zip(columns, values, names.scrub(_unquoted(values)), strict=True)
        if changes := {column: new for column, old, new in pairs if new != old}:
            rows.filter(pk=pk).update(**changes)


def _unquoted(value: Any) -> Any:
    if isinstance(value, list):
        return [_unquoted(each) for each in value]
    if isinstance(value, dict):
        return {
            key: list(map(without_examples, each)) if key == "effects" else _unquoted(each)
            for key, each in value.items()
        }
    return value
