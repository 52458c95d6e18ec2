"""A message finds or makes its contact, once, and is never lost."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from builder.records import erasing, history, indexing, live, sql, trash, writing
from builder.records.changes.actions import change_workspace, current_plan, make_change
from builder.records.changes.preparing import Edit
from builder.records.inbox import tasks
from builder.records.inbox.models import Message, Receipt
from builder.records.models import AskedIndex
from builder.records.querying import Query, where
from studio.accounts.tenancy import across_organisations
from studio.errors import Invalid
from tests.records import plans
from tests.records.inbox import helpers
from tests.records.inbox.helpers import NOON, NUMBER, Shop, event, page, text, whatsapp
from tests.records.test_erasing import places_with


def change_field(shop, slug, **changes):
    """With no changes, it is removed."""
    plan = current_plan(shop.inbox.workspace)
    fields = plan.objects[0].fields
    at = [field.key for field in fields].index(f"client.{slug}")
    fields[at : at + 1] = [fields[at].model_copy(update=changes)] if changes else []
    change_workspace(shop.workspace, plan, actor=shop.actor)


def test_a_whatsapp_message_makes_a_contact_like_any_other_write(owner):
    greet = plans.rule("Greet", "Client", plans.created(), plans.creates("Task", "title", "Answer"))
    shop = Shop(owner, helpers.shop(rules=[greet]))
    before = live.state_of(shop.inbox.workspace)["objects"]["client"]

    answer = shop.meta(whatsapp(text("Do you deliver?")))

    assert answer.json() == {"saved": 1, "waiting": 0, "repeated": 0, "ignored": 0}
    values = shop.contact().values
    assert values.pop("last_message_at").timestamp() == NOON
    assert values == {
        "name": "Zoë Quartermaine",
        "phone": f"+{NUMBER}",
        "email": None,
        "status": "New",
        "last_message": "Do you deliver?",
        "whatsapp_number": f"+{NUMBER}",
        "provider_id": f"whatsapp:{NUMBER}",
        "session_name": "+15550100000",
        "source": "WhatsApp",
    }
    assert shop.titles("task") == ["Answer"]
    assert live.state_of(shop.inbox.workspace)["objects"]["client"] > before
    assert history.history_of(shop.contact(), actor=owner)[0].who == "A message from WhatsApp"


def test_one_id_at_different_providers_is_different_people(shop):
    hello = event(message={"mid": "m1", "text": "Hi"})
    another = event("9002", message={"mid": "m2", "text": "Hi"})

    shop.meta(page(hello, another)), shop.meta(page(hello, product="instagram"))
    shop.plain(), shop.plain(source="Telegram")

    assert [(r.title, r.values["provider_id"], r.values["source"]) for r in shop.all("client")] == [
        ("Facebook user 9001", "facebook:9001", "Facebook"),
        ("Facebook user 9002", "facebook:9002", "Facebook"),
        ("Instagram user 9001", "instagram:9001", "Instagram"),
        ("TikTok user 9001", "tiktok:9001", "TikTok"),
        ("Telegram user 9001", "telegram:9001", "Other"),
    ]


def test_a_late_or_repeated_message_does_not_replace_a_newer_one(shop):
    first, second, third = (text(f"No. {n}", f"wamid.{n}", NOON + n) for n in (1, 2, 3))

    shop.meta(whatsapp(third, first))
    answer = shop.meta(whatsapp(second, first, second)).json()

    assert (answer["saved"], answer["repeated"]) == (1, 2)
    assert shop.thread() == ["No. 3", "No. 2", "No. 1"]
    assert shop.contact().values["last_message"] == "No. 3"


def test_a_wrong_clock_does_not_keep_a_message_the_newest(shop):
    shop.plain("m1", text="Early", sent_at="2999-01-01T00:00:00Z"), shop.plain("m2", text="Later")

    assert shop.contact().values["last_message"] == "Later"


def test_deliveries_at_the_same_moment_make_one_contact(transactional_db, shop):
    def deliver(number):
        try:
            return shop.meta(whatsapp(text(f"No. {number}", f"w{number}", NOON + number))).json()
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(deliver, [1, 1, 2, 2, 3, 3] * 2))

    assert sum(answer["saved"] for answer in answers) == 3
    assert shop.thread() == ["No. 3", "No. 2", "No. 1"]
    assert shop.contact().values["last_message"] == "No. 3"


def test_what_the_owner_typed_stays_and_a_stand_in_name_gives_way(shop):
    shop.plain("m1")
    shop.plain("m2", name="Zo", phone="+1 202 555 0100")
    assert shop.contact().title == "Zo"
    shop.edit(shop.contact(), name="Mrs Q", phone="020 7946 0000", source="Referral")

    shop.plain("m3", name="Zo", phone="+1 202 555 0100", email="zo@example.com")

    kept = [shop.contact().values[slug] for slug in ("name", "phone", "source", "email")]
    assert kept == ["Mrs Q", "020 7946 0000", "Referral", "zo@example.com"]


def test_only_whatsapp_finds_a_contact_by_the_number_that_was_typed(shop):
    shop.add("client", name="Mrs Q", phone="0044 7700 900-123", email="q@example.com")
    shop.add("client", name="Longer", phone=f"+{NUMBER}4", email="l@example.com")

    shop.plain(phone=f"+{NUMBER}"), shop.meta(whatsapp(text()))

    assert {record.title: record.values["provider_id"] for record in shop.all("client")} == {
        "Mrs Q": f"whatsapp:{NUMBER}",
        "Longer": None,
        "TikTok user 9001": "tiktok:9001",
    }


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0)])
def test_a_whatsapp_user_is_one_contact_with_or_without_their_number(shop, order):
    ids = [{}, {"from_user_id": "GB.1"}, {"from_user_id": "GB.1", "from": None}]

    for place in order:
        shop.meta(whatsapp(text(id=f"wamid.{place}", **ids[place]), contacts=[]))

    assert (len(shop.thread()), shop.contact().values["whatsapp_number"]) == (3, f"+{NUMBER}")


def test_long_or_unfit_values_lose_no_message(shop):
    words = "a\x00b " * 40_000

    shop.plain(text=words, name="N\n" * 5_000, phone="ask me", email="nope")

    values = shop.contact().values
    assert (len(values["name"]), len(values["last_message"]), values["phone"]) == (100, 2000, None)
    assert shop.thread() == [words.replace("\x00", "\ufffd").strip()]


def test_a_message_waits_while_its_contact_cannot_be_saved(shop, api):
    change_field(shop, "provider_id", type="number")

    assert shop.plain().json()["waiting"] == 1
    assert "as a text field" in api.get(f"{shop.api}/waiting").json()["results"][0]["problem"]
    assert api.post(f"{shop.api}/waiting").json() == {"count": 0}

    change_field(shop, "provider_id", type="text")
    assert api.post(f"{shop.api}/waiting").json() == {"count": 1}
    assert (shop.thread(), shop.plain().json()["repeated"]) == (["Hi"], 1)


def test_renaming_breaks_nothing_and_deleting_names_the_inbox(shop, api):
    shop.plain("m1")
    change_field(shop, "provider_id", name="chat_id", label="Chat ID")

    shop.plain("m2", text="Again")

    assert shop.thread() == ["Again", "Hi"]
    with pytest.raises(Invalid, match="“Chat ID” is used by the inbox"):
        change_field(shop, "provider_id")
    api.delete(shop.api)
    change_field(shop, "last_message")
    assert "last_message" not in api.put(shop.api, {"add_fields": False}).json()["filled"]
    assert (shop.plain("m3").json()["saved"], len(shop.thread())) == (1, 3)


def test_a_source_that_was_renamed_is_still_given(shop, owner):
    plan = current_plan(shop.inbox.workspace)
    source = next(each for each in plan.objects[0].fields if each.name == "source")
    source.options = [{"WhatsApp": "Chat app"}.get(option, option) for option in source.options]
    edit = Edit(plan=plan, renamed_options={source.key: {"WhatsApp": "Chat app"}})
    make_change(shop.workspace, edit, actor=owner)

    shop.meta(whatsapp(text()))

    assert shop.contact().values["source"] == "Chat app"


def test_a_batch_shares_its_look_ups_and_holds_each_message_once(
    shop, monkeypatch, django_assert_max_num_queries
):
    monkeypatch.setattr("builder.records.inbox.limits.AT_A_TIME", 8)
    batch = [text(id=f"wamid.{n}", **{"from": f"4477009001{n % 5:02}"}) for n in range(12)]
    shop.meta(whatsapp(batch[0]))

    with django_assert_max_num_queries(12 * 16):
        counts = shop.meta(whatsapp(batch[1], *batch)).json()

    assert counts == {"saved": 11, "waiting": 0, "repeated": 2, "ignored": 0}
    assert len(shop.all("client")) == 5


def tidy():
    with across_organisations():
        tasks.forget_old_receipts()
        tasks.forget_orphaned_messages()


def test_a_contact_in_the_trash_comes_back_when_they_write_again(shop, owner):
    shop.plain("m1")
    was = shop.contact()
    writing.delete_record(was.table, was.id, actor=owner)
    tidy()
    shop.plain("m1")
    assert shop.all("client") == []

    shop.plain("m2", text="Again")

    assert (shop.contact().id, shop.thread()) == (was.id, ["Again", "Hi"])
    assert not trash.in_trash(shop.workspace).exists()
    restored = [e for e in history.history_of(was, actor=owner) if e.event == "restored"]
    assert [entry.who for entry in restored] == ["A message from TikTok"]


def test_an_erased_contact_is_nowhere_and_a_redelivery_does_not_bring_them_back(shop, owner):
    sent = whatsapp(text("My zebra is ill", f"wamid.{NUMBER}"))
    shop.meta(sent)
    Message.objects.create(
        inbox=shop.inbox, provider_id=f"whatsapp:{NUMBER}", text="zebra", sent_at=timezone.now()
    )

    erasing.erase(shop["client"], shop.contact().id, actor=owner)
    shop.meta(sent)

    assert [places_with(word) for word in ("quartermaine", NUMBER, "zebra")] == [set()] * 3
    shop.meta(whatsapp(text("I am back", "wamid.2")))
    assert shop.thread() == ["I am back"]


def test_old_receipts_and_the_messages_of_vanished_contacts_are_pruned(shop, owner):
    shop.plain("m1", sender_id="gone")
    writing.remove(shop["client"], [shop.contact().id], actor=owner)
    Receipt.objects.update(at=timezone.now() - timedelta(days=31))
    shop.plain("m2")

    tidy()

    assert (Receipt.objects.count(), Message.objects.count(), shop.thread()) == (1, 1, ["Hi"])


def test_a_large_table_is_searched_by_an_index(shop, monkeypatch):
    monkeypatch.setattr(indexing, "LARGE_TABLE", 1)
    monkeypatch.setattr(indexing, "enqueue", lambda task, *args, on: task(*args))
    shop.plain("m1"), shop.plain("m2")
    clause, params = where(Query(shop["client"], filters={"provider_id": "tiktok:9001"}).tests())
    if not sql.is_sqlite():
        sql.run("SET LOCAL enable_seqscan = off")

    explain = "EXPLAIN QUERY PLAN" if sql.is_sqlite() else "EXPLAIN"
    plan = sql.fetch(f"{explain} SELECT id FROM {shop['client'].sql_name} {clause}", params)

    assert AskedIndex.objects.get().sql_name in str(plan)
