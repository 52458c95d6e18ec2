"""Rules that wait for a date.

A rule starts with the day on which it is made, switched on or given another date or time. From
then on no day is skipped, however long the server was down.
"""

from datetime import date, datetime, time, timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from builder.records import sql, storage
from builder.records.loading import schemas_of
from builder.records.models import DateArrival, RuleState, Workspace
from builder.records.recalculation import bring_up_to_today
from builder.records.region import Region
from builder.records.schema import Rule
from builder.records.signals import announcing_once
from builder.records.workspaces import acting_member
from builder.records.writing import Writer

BATCH = 100  # Records in one transaction, so that people can go on writing.


def run_date_rules(workspace: Workspace) -> None:
    """Safe to run twice, and by two workers at once."""
    bring_up_to_today(workspace)  # Conditions may use calculations that use today().
    now = timezone.localtime(timezone=Region.of(workspace.organisation).zone)
    for rule in schemas_of([workspace])[0].rules:
        if rule.trigger == "date_arrives" and rule.enabled:
            state = _state(rule, now.date())
            ids = list(_arrived(rule, state, now))
            for start in range(0, len(ids), BATCH):
                if not _run_batch(workspace.pk, rule.id, ids[start : start + BATCH], now):
                    return
            unchanged = RuleState.objects.filter(pk=state.pk, watching=state.watching)
            unchanged.filter(checked_on__lt=now.date()).update(checked_on=now.date())


def _state(rule: Rule, today: date) -> RuleState:
    assert rule.watched
    watching = f"{rule.watched.id} {rule.offset_days} {rule.hour}"
    state, _ = RuleState.objects.get_or_create(rule_id=rule.id)
    if state.watching != watching:
        state.watching, state.checked_on = watching, today
        state.save(update_fields=["watching", "checked_on"])
    return state


def _arrived(
    rule: Rule, state: RuleState, now: datetime, among: list[int] | None = None
) -> dict[int, str]:
    """The records whose moment has come and has not been dealt with, and their dates."""
    field, table = rule.watched, rule.table
    assert field
    assert state.checked_on
    offset = timedelta(rule.offset_days)
    first: date = state.checked_on - offset
    if field.kind.key == "date":
        last = now.date() - offset - timedelta(now.hour < rule.hour)
    else:
        first, last = datetime.combine(first, time(), now.tzinfo), now - offset
    test, params = ("TRUE", []) if among is None else sql.among("id", among)
    rows = sql.fetch(
        f"SELECT id, {field.column} FROM {table.sql_name} WHERE {field.column} BETWEEN %s AND %s "
        f"AND NOT sample AND {table.visible()} AND {test} ORDER BY 2, 1",
        [field.to_db(first), field.to_db(last), *params],
    )
    dates = {id: field.to_json(field.kind.from_db(cell)) for id, cell in rows}
    if not dates:
        return {}
    dealt = DateArrival.objects.filter(
        rule_id=rule.id, record_id__range=(min(dates), max(dates)), date__gte=min(dates.values())
    )
    done = set(dealt.values_list("record_id", "date"))
    return {id: value for id, value in dates.items() if (id, value) not in done}


@transaction.atomic
def _run_batch(workspace_id: UUID, rule_id: int, ids: list[int], now: datetime) -> bool:
    """Everything is looked at again under the lock. False if the rule can no longer run."""
    workspace = Workspace.objects.select_for_update(no_key=True).filter(pk=workspace_id).first()
    rules = schemas_of([workspace])[0].rules if workspace else []
    rule = next((r for r in rules if r.id == rule_id and r.trigger == "date_arrives"), None)
    actor = workspace and acting_member(workspace)
    if not (rule and rule.enabled and actor):
        return False
    with announcing_once():
        for id, value in _arrived(rule, _state(rule, now.date()), now, ids).items():
            DateArrival.objects.create(rule_id=rule.id, record_id=id, date=value)
            writer = Writer(actor)
            writer.rules.run(rule, storage.by_id(rule.table, [id])[0], None, ())
            writer.rules.finish()
    return True
