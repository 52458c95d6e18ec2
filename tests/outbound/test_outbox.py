from datetime import UTC, datetime, timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from studio.errors import Invalid
from studio.outbound import outbox, secrets, senders, signing, tasks
from studio.outbound.models import Delivery
from tests.outbound.receiver import receiving


@pytest.fixture
def receiver(organisation, settings):
    with receiving(settings) as server:
        yield server


def webhook(receiver):
    secret = secrets.seal(signing.new_secret())
    return outbox.queue_webhook(receiver.url, {"name": "Émile"}, sealed_secret=secret)


def deliver(delivery, *, when_due=False):
    if when_due:
        Delivery.objects.update(due_at=timezone.now())
    tasks.deliver(str(delivery.pk))
    delivery.refresh_from_db()


def test_a_signature_matches_the_standard_s_own_example(monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: datetime.fromtimestamp(1614265330, UTC))
    secret, id = "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw", "msg_p5jXN8AQM9LWM0D4loKWxJek"

    headers = signing.headers(secret, id, b'{"test": 2432232314}')

    assert headers["webhook-signature"] == "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE="


def test_a_secret_is_read_only_with_the_key_that_sealed_it(settings):
    sealed, key = secrets.seal("hush"), settings.SECRET_KEY
    settings.SECRET_KEY = "another"
    with pytest.raises(secrets.Unreadable):
        secrets.unseal(sealed)

    settings.SECRET_KEY_FALLBACKS = [key]
    assert secrets.unseal(sealed) == "hush"


def test_a_task_that_comes_twice_sends_once(receiver, monkeypatch):
    delivery, send = webhook(receiver), senders.send_webhook

    def with_a_second_worker(claimed):
        deliver(delivery)
        send(claimed)

    monkeypatch.setattr(senders, "send_webhook", with_a_second_worker)
    deliver(delivery)
    deliver(delivery, when_due=True)

    assert (len(receiver.calls), delivery.status, delivery.body) == (1, "sent", "")


def test_nothing_leaves_if_the_change_is_rolled_back(receiver, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks() as started, transaction.atomic():
        webhook(receiver)
        transaction.set_rollback(True)

    assert (started, Delivery.objects.count()) == ([], 0)


def test_a_failing_receiver_is_tried_later_and_later_under_one_id(receiver):
    receiver.statuses += [503] * tasks.MAX_ATTEMPTS
    delivery, waits = webhook(receiver), []

    while delivery.status == "waiting":
        deliver(delivery, when_due=True)
        deliver(delivery)  # Too early.
        waits.append(delivery.due_at - timezone.now())

    assert timedelta(seconds=5) < waits[0] < waits[1] < waits[4]
    assert (delivery.status, delivery.problem) == ("failed", "It answered 503.")
    assert len(receiver.calls) == tasks.MAX_ATTEMPTS
    assert len({headers["webhook-id"] for headers, _ in receiver.calls}) == 1


@pytest.mark.parametrize("status", [302, 410])
def test_a_receiver_that_has_moved_or_gone_is_not_tried_again(receiver, status):
    receiver.statuses.append(status)
    deliver(delivery := webhook(receiver))

    assert (delivery.status, len(receiver.calls)) == ("failed", 1)


def test_the_timer_finds_a_delivery_whose_task_was_lost(receiver, monkeypatch):
    webhook(receiver)
    monkeypatch.setattr(tasks, "enqueue", lambda task, *args, on: task(*args))

    tasks.start_due_deliveries()

    assert len(receiver.calls) == 1


def test_text_cannot_add_a_header_to_an_email(organisation, settings, mailoutbox):
    settings.MAIL_IS_SET_UP = True
    deliver(outbox.queue_email(["a@example.com"], "Hi\r\nBcc: b@example.com\u2028", "Text"))

    assert mailoutbox[0].subject == "Hi Bcc: b@example.com"
    assert mailoutbox[0].recipients() == ["a@example.com"]
    with pytest.raises(Invalid, match="not an email address"):
        outbox.queue_email(["a@example.com\nBcc: b@example.com"], "Hi", "")
