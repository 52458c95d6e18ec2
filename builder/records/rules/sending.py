"""The rules that reach outside: an email, or a webhook. Both go through the outbox."""

import json
import re
from typing import Any

from django.db import transaction
from django.utils import timezone

from builder.records import display, storage
from builder.records.formulas import routes, syntax
from builder.records.models import RuleRun, RuleState, Workspace
from builder.records.rules import texts
from builder.records.schema import Rule, Table, Values
from builder.records.storage import Record
from builder.records.traces import Erased
from builder.records.workspaces import access_workspace
from studio.accounts.models import Member
from studio.errors import Conflict, NotFound
from studio.outbound import outbox, secrets, signing
from studio.outbound.models import Delivery, Kind, Status


def send_email(rule: Rule, record: Record, actor: Member) -> Delivery:
    subject, body = (_fill(text, record, actor) for text in (rule.subject, rule.body))
    to = _recipients(rule.to, record, actor)
    return outbox.queue_email(to, subject, body, about=_about(record.table, record.id))


def call_webhook(rule: Rule, record: Record, before: Values | None) -> Delivery:
    table, values = record.table, record.values
    earlier = before or values
    data = {
        "rule": {"key": f"rule_{rule.id}", "name": rule.name},
        "workspace_id": table.workspace_id,
        "object": table.slug,
        "record": {
            "id": record.id,
            "values": {field.slug: field.to_json(values[field.slug]) for field in table.fields},
        },
        "previous": {
            field.slug: field.to_json(earlier[field.slug])
            for field in table.fields
            if earlier[field.slug] != values[field.slug]
        },
    }
    payload = {"type": f"rule.{rule.trigger}", "timestamp": timezone.now(), "data": data}
    secret, about = _sealed_secret(rule.id), _about(table, record.id)
    return outbox.queue_webhook(rule.url, payload, sealed_secret=secret, about=about)


def secret_of(rule: Rule, *, actor: Member) -> str:
    access_workspace(actor, rule.table.workspace_id, edit=True)
    return secrets.unseal(_sealed_secret(rule.id))


@transaction.atomic
def replace_secret(rule: Rule, *, actor: Member) -> str:
    """Deliveries that are still waiting are signed with the new one too."""
    access_workspace(actor, rule.table.workspace_id, edit=True)
    RuleState.objects.filter(rule_id=rule.id).update(sealed_secret="")
    sealed = _sealed_secret(rule.id)
    runs = RuleRun.objects.filter(rule_id=rule.id).values("delivery")
    Delivery.objects.filter(pk__in=runs, status=Status.WAITING).update(sealed_secret=sealed)
    return secrets.unseal(sealed)


@transaction.atomic
def send_again(workspace: Workspace, run_id: int, *, actor: Member) -> RuleRun:
    """To the address that the rule has now, which may have been corrected since."""
    access_workspace(actor, workspace.pk, edit=True)
    runs = RuleRun.objects.filter(rule__table__workspace=workspace).select_related("rule__table")
    run = runs.filter(pk=run_id).first()
    if run is None:
        raise NotFound("There is no such run.")
    delivery = run.delivery
    if delivery is None or delivery.status != Status.FAILED:
        raise Conflict("Only an email or a webhook that has failed can be sent again.")
    if delivery.kind == Kind.WEBHOOK:
        delivery.address = run.rule.url or delivery.address
        delivery.sealed_secret = _sealed_secret(run.rule_id)
    outbox.send_again(delivery)
    delivery.refresh_from_db()
    return run


def forget(erased: Erased, **signal: Any) -> None:
    """Erased records' deliveries go, and so do others in their workspace that name them."""
    about = {_about(erased.table, id) for id in erased.ids}
    mine = Delivery.objects.filter(about__startswith=f"workspace/{erased.table.workspace_id}/")
    for each in list(mine):
        body = json.loads(each.body) if each.kind == Kind.WEBHOOK and each.body else each.body
        texts = [each.address, each.subject, body, each.problem]
        if each.about in about or erased.names.are_in(texts):
            each.delete()


def forget_workspace(instance: Workspace, **signal: Any) -> None:
    # This manager needs no current organisation, which the deleting code may not have.
    Delivery._base_manager.filter(about__startswith=f"workspace/{instance.pk}/").delete()


def _fill(text: str, record: Record, actor: Member) -> str:
    """Values are put in once, so braces within them stay as they are."""

    def value(name: str) -> str:
        route, field = routes.locate(record.table, name)
        holder, shown = record, field or (route and route.link)
        assert shown
        if route and field:
            linked = storage.by_id(route.far, route.link.linked_ids(record.values[route.link.slug]))
            if not linked:
                return ""
            [holder] = linked
        cells = display.Cells(holder.table, [holder.values], actor)
        return cells.of(shown, holder.values[shown.slug]).text

    return texts.BRACES.sub(lambda m: "{" if m[0] == r"\{" else value(syntax.name_in(m[0])), text)


def _recipients(text: str, record: Record, actor: Member) -> list[str]:
    return list(dict.fromkeys(re.findall(r"[^\s,;]+", _fill(text, record, actor))))


def _about(table: Table, record_id: int) -> str:
    return f"workspace/{table.workspace_id}/{table.id}/{record_id}"


def _sealed_secret(rule_id: int) -> str:
    state, _ = RuleState.objects.get_or_create(rule_id=rule_id)
    if not state.sealed_secret:
        unset = RuleState.objects.filter(pk=state.pk, sealed_secret="")
        unset.update(sealed_secret=secrets.seal(signing.new_secret()))
        state.refresh_from_db()
    return state.sealed_secret
