import hmac
import json
from base64 import b64decode, b64encode
from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from builder.records import bulk, erasing, rules, tasks
from builder.records.loading import schema_of
from builder.records.models import RuleRun
from builder.records.rules import actions, sending
from builder.records.snapshot import plan_of
from builder.records.validation import draft_of, parse_plan
from studio.outbound.models import Delivery
from studio.outbound.tasks import deliver
from tests.outbound.receiver import receiving
from tests.records.answers.books import Books, books
from tests.records.plans import (
    Built,
    becomes,
    changes,
    created,
    creates,
    field,
    plan,
    rule,
    sets,
    table,
)

EMAIL = {
    "type": "send_email",
    "to": "{client.email}; books@example.com",
    "subject": "{title} is due",
    "body": "Dear {client}, it's {total} by {due}. \\{ok} See https://pay.example/x",
}


def arrives(field="due", **more):
    return {"type": "date_arrives", "field": field, **more}


def linked(link, field, value):
    return {"type": "update_linked", "link": link, "field": field, "value": value}


def hook(url="https://hooks.example/T0/secret"):
    return {"type": "call_webhook", "url": url}


def deliver_all():
    for id in Delivery.objects.values_list("pk", flat=True):
        deliver(str(id))


def test_a_rule_updates_the_linked_record_if_there_is_one(owner):
    crm = Books(
        owner,
        rule("Loyal", "Invoice", becomes("status", "Paid"), linked("client", "discount", "10")),
    )
    ada = crm.add("client", name="Ada")
    invoice = crm.invoice(ada, 100)
    crm.invoice(None, 5, "Paid")

    assert crm.edit(invoice, status="Paid").record.values["total"] == 90
    assert RuleRun.objects.count() == 1


def test_a_roll_up_that_changes_sets_off_a_rule_whose_condition_holds(owner):
    large = rule("Large", "Client", changes("owes"), sets("discount", "5"))
    crm = Books(owner, large | {"only_if": "{owes} > 1000 and count({Invoice}) > 1"})
    ada = crm.add("client", name="Ada")

    crm.invoice(ada, 2_000)
    assert crm.now(ada)["discount"] is None
    crm.invoice(ada, 2_000)
    assert (crm.now(ada)["discount"], crm.now(ada)["owes"]) == (5, 3_800)


def test_an_email_holds_the_records_values(owner, settings, mailoutbox):
    settings.MAIL_IS_SET_UP = True
    crm = Books(owner, rule("Bill", "Invoice", becomes("status", "Sent"), EMAIL))
    ada = crm.add("client", name="Ada {due}", email="ada@example.com")
    invoice = crm.invoice(ada, 1200, "Draft", title="A\nBcc: x@example.com", due="2026-03-14")

    crm.edit(invoice, status="Sent")
    assert not mailoutbox
    deliver_all()

    [mail] = mailoutbox
    assert mail.recipients() == ["ada@example.com", "books@example.com"]
    assert mail.subject == "A Bcc: x@example.com is due"
    assert mail.body.startswith("Dear Ada {due}, it's $1,200.00 by Mar 14, 2026. {ok} See")


def test_without_mail_the_edit_is_kept_and_the_person_is_told(owner):
    crm = Books(owner, rule("Bill", "Invoice", becomes("status", "Sent"), EMAIL))

    written = crm.edit(crm.add("invoice"), status="Sent")

    assert written.record.values["status"] == "Sent"
    assert "Mail is not set up" in written.notices[0]


def test_a_bulk_edit_calls_a_signed_webhook_for_every_row(owner, settings):
    with receiving(settings) as receiver:
        crm = Books(owner, rule("Tell", "Invoice", changes("status"), hook(receiver.url)))
        ids = [crm.add("invoice", status="Draft").id for _ in range(3)]
        bulk.update_many(crm["invoice"], ids, {"status": "Sent"}, actor=owner)
        deliver_all()

    secret = sending.secret_of(schema_of(crm.workspace).rules[0], actor=owner)
    for headers, body in receiver.calls:
        signed = f"{headers['webhook-id']}.{headers['webhook-timestamp']}.".encode() + body
        digest = hmac.digest(b64decode(secret[6:]), signed, "sha256")
        assert headers["webhook-signature"] == f"v1,{b64encode(digest).decode()}"
    sent = [json.loads(body)["data"] for _, body in receiver.calls]
    assert sorted(data["record"]["id"] for data in sent) == ids
    assert sent[0]["previous"] == {"status": "Draft"}


def test_a_failed_webhook_is_logged_and_can_be_sent_again(owner, api, settings):
    with receiving(settings) as receiver:
        receiver.statuses.append(410)
        crm = Books(owner, rule("Tell", "Client", created(), hook(receiver.url)))
        crm.add("client")
        deliver_all()
        [run] = api.get(f"{crm.api}/rule-runs?state=failed").json()["results"]
        again = [api.post(f"{crm.api}/rule-runs/{run['id']}/send-again") for _ in range(2)]
        deliver_all()

    assert run["message"] == "It answered 410."
    assert [response.status_code for response in again] == [202, 409]
    assert api.get(f"{crm.api}/rule-runs?state=done").json()["count"] == 1


def test_erasing_a_contact_takes_what_was_waiting_to_be_sent_about_them(owner):
    crm = Books(owner, rule("Tell", "Client", created(), hook()))
    ada, _ = crm.add("client", name="Ada Lovelace"), crm.add("client", name="Bo")

    erasing.erase(crm["client"], ada.id, actor=owner)

    assert ["Bo" in delivery.body for delivery in Delivery.objects.all()] == [True]


def test_a_shared_plan_holds_no_address_sends_nothing_and_can_be_built(owner):
    crm = Books(
        owner, rule("A", "Invoice", created(), EMAIL), rule("B", "Invoice", created(), hook())
    )

    shared = rules.for_sharing(plan_of(crm.workspace))
    Built(shared.model_dump(), owner).add("invoice")

    assert ".example" not in shared.model_dump_json()
    assert "@" not in shared.model_dump_json()
    assert shared.automations[0].action.to == "{client.email}"
    assert not RuleRun.objects.exists()


@pytest.mark.parametrize(
    ("trigger", "action", "said"),
    [
        (arrives("title"), hook(), "“title” is not a date"),
        (arrives(hour=24), hook(), "not an hour"),
        (arrives(offset_days=10**12), hook(), "at most 3,660 days"),
        (created(), hook("http://10.0.0.1/"), "private network"),
        (created(), hook(""), "cannot be empty"),
        (created(), linked("title", "name", "x"), "“title” is not a link"),
        (created(), linked("client", "owes", "1"), "filled in automatically"),
        (created(), EMAIL | {"to": "ada"}, "“ada” is not an email address"),
        (created(), EMAIL | {"to": "{due}"}, "does not hold an email address"),
        (created(), EMAIL | {"body": "{nothing}"}, "no field “nothing”"),
        (created(), EMAIL | {"body": "{Line.what}"}, "may be many records"),
    ],
)
def test_a_rule_that_cannot_work_is_refused(trigger, action, said):
    [problem] = draft_of(parse_plan(books([rule("R", "Invoice", trigger, action)]))).problems

    assert said in problem.message


def test_a_plan_s_rules_are_put_in_words():
    late = rule("R", "Invoice", arrives(offset_days=3, hour=9), EMAIL)
    others = [
        rule("S", "Invoice", created(), act) for act in (hook(), linked("client", "discount", "5"))
    ]
    drafted = parse_plan(books([late | {"only_if": '{status} <> "Paid"'}, *others]))

    assert [", ".join(rules.describe(each, drafted)) for each in drafted.automations] == [
        "3 days after an Invoice’s Due, at 9:00, if Status is not Paid, "
        "email its Client’s Email, books@example.com",
        "When an Invoice is created, call hooks.example",
        "When an Invoice is created, set its Client’s Discount to 5%",
    ]


class Diary:
    """Visits in Tokyo, with a rule that makes a task, and a clock to turn."""

    def __init__(self, owner, monkeypatch, trigger, type="date"):
        owner.organisation.time_zone = "Asia/Tokyo"
        owner.organisation.save()
        self.now = datetime(2026, 3, 9, 23, tzinfo=UTC)  # 8:00 on the 10th, there.
        monkeypatch.setattr(timezone, "now", lambda: self.now)
        monkeypatch.setattr(tasks, "enqueue", lambda task, *args, on: task(*args))
        monkeypatch.setattr(tasks, "DATE_RULE_SECONDS", -1)
        tables = table("Visit", field("title"), field("due", type)), table("Task", field("title"))
        self.crm = Built(plan(*tables, rules=[rule("R", "Visit", trigger, creates("Task"))]), owner)

    def add(self, *dates):
        return [self.crm.add("visit", due=due) for due in dates]

    def after(self, **time):
        """How many tasks there are, once the timer has gone off twice."""
        self.now += timedelta(**time)
        tasks.start_date_rules()
        tasks.start_date_rules()
        return len(self.crm.all("task"))


def test_a_date_arrives_once_at_its_local_hour_and_history_is_left_alone(owner, monkeypatch):
    diary = Diary(owner, monkeypatch, arrives(offset_days=-2, hour=9))
    diary.add("2020-01-01", "2026-03-11", "2026-03-12", "2026-03-13", None)

    assert [diary.after(hours=hours) for hours in (0, 1, 23, 1)] == [0, 1, 1, 2]


def test_dates_that_arrived_while_the_server_was_down_are_caught_up(owner, monkeypatch):
    diary = Diary(owner, monkeypatch, arrives())
    diary.add("2026-03-11", "2026-03-15", "2026-04-01")

    assert [diary.after(days=days) for days in (0, 10)] == [0, 2]


def test_a_date_that_is_moved_arrives_again(owner, monkeypatch):
    diary = Diary(owner, monkeypatch, arrives(offset_days=-1), "datetime")
    [visit] = diary.add("2026-03-11T08:30")
    assert [diary.after(minutes=minutes) for minutes in (29, 1)] == [0, 1]

    diary.crm.edit(visit, due="2026-03-12T08:30")
    assert [diary.after(hours=hours) for hours in (23, 1)] == [1, 2]


def test_a_rule_that_is_switched_on_again_does_not_catch_up(owner, monkeypatch):
    diary = Diary(owner, monkeypatch, arrives())
    diary.add("2026-03-12", "2026-03-15")
    key = f"rule_{schema_of(diary.crm.workspace).rules[0].id}"
    diary.after()

    actions.switch(diary.crm.workspace, key, on=False, actor=owner)
    assert diary.after(days=5) == 0
    actions.switch(diary.crm.workspace, key, on=True, actor=owner)
    assert diary.after() == 1
