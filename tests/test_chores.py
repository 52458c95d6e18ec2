"""What the timers clear away, and what they must leave."""

import uuid
from datetime import timedelta

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from builder.records import writing
from builder.records.models import RuleRun
from config.celery import app
from studio import chores, work
from studio.accounts import invitations
from studio.accounts.models import Role
from studio.accounts.tenancy import across_organisations
from studio.conversations import events
from studio.conversations.models import Turn
from studio.conversations.sources import add_source
from studio.outbound.models import Delivery
from studio.references.models import Upload
from studio.references.storage import stored_files
from studio.references.uploads import save_upload
from tests.conversations.helpers import design_at_gate
from tests.records import plans
from tests.records.changes.helpers import Hotel
from tests.records.imports import helpers as importing


@pytest.fixture
def after(db, monkeypatch, settings, tmp_path, caplog, django_capture_on_commit_callbacks):
    """Does the chores so many days from now, on a storage of this test's own."""
    app.loader.import_default_modules()
    settings.WORK_RUNNER = "tests.conversations.helpers.IdleRunner"
    storage = settings.STORAGES["default"] | {"OPTIONS": {"location": tmp_path}}
    settings.STORAGES = settings.STORAGES | {"default": storage}

    def do(days):
        then = timezone.now() + timedelta(days)
        with monkeypatch.context() as patch, django_capture_on_commit_callbacks(execute=True):
            patch.setattr(timezone, "now", lambda: then)
            chores.do_chores()
        assert "failed" not in caplog.text

    return do


def stored():
    return {file.name for file in stored_files() if not file.name.startswith("used-by/")}


def put(name):
    return default_storage.save(name, ContentFile(b"Left behind"))


def counts():
    with across_organisations():
        return {model._meta.label: model._base_manager.count() for model in apps.get_models()}


def test_after_ten_years_only_logs_and_what_has_expired_are_gone(after, owner, client_as):
    hotel, design = Hotel(owner), design_at_gate(owner, "plan", {"plan": plans.sales()})
    writing.delete_record(hotel["booking"], hotel.third.id, actor=owner)
    for type in (events.AGENT, events.DONE):
        events.announce(design, Turn.objects.get(), type)
    Turn.objects.update(ended_at=timezone.now())
    client_as(owner)
    invitations.invite("new@example.com", Role.EDITOR, actor=owner)
    for status in ("sent", "failed", "waiting"):
        Delivery.objects.create(status=status)
    before, state = counts(), hotel.state()

    after(13)
    assert counts() == before
    after(3650)

    assert {name: left for name, left in counts().items() if left != before[name]} == {
        "sessions.Session": 0,
        "accounts.Invitation": 0,
        "records.RuleRun": 0,
        "outbound.Delivery": 1,
        "conversations.Event": 1,
    }
    assert Delivery.objects.get().status == "waiting" and hotel.state() == state


def test_a_rule_run_stays_while_its_message_waits(after, owner):
    Hotel(owner)
    RuleRun.objects.update(delivery=Delivery.objects.create())

    after(100)

    assert RuleRun.objects.exists()


def test_an_upload_goes_after_a_week_unless_something_holds_it(after, owner):
    built = plans.Built(plans.plan(plans.table("Note", plans.field("scan", "file"))), owner)
    unused, held, trashed = (save_upload(importing.upload("a", "b"), actor=owner) for _ in "abc")
    built.add("note", scan=str(held.pk))
    writing.delete_record(built["note"], built.add("note", scan=str(trashed.pk)).id, actor=owner)
    design = design_at_gate(owner, "plan", {"plan": plans.sales()})
    source, _ = add_source(design, importing.upload("a", "b"), source_id=uuid.uuid4(), actor=owner)

    after(6)
    assert unused.file.name in stored()
    after(8)

    assert set(Upload.objects.all()) == {held, trashed, source.upload}
    assert stored() == {upload.file.name for upload in Upload.objects.all()}


def test_a_file_with_no_row_goes_after_a_day_and_no_other_does(after, owner):
    done = importing.imported(owner, "name,age\nAda,1\nCy,2\nBo,2,3\n")
    importing.read(owner, "name\nUnder review\n")
    save_upload(importing.upload("a", "b"), actor=owner)
    put("1/somebody's notes.txt")
    needed = stored()
    orphans = {put(f"1/{uuid.uuid4()}"), put(f"imports/{uuid.uuid4()}/file")}
    orphans.add(put(f"{done.folder}/sheet_0"))

    after(0.9)
    assert stored() == needed | orphans
    after(1.1)
    assert stored() == needed and len(needed) == 5


def test_no_file_is_swept_from_a_storage_that_another_database_uses(after, caplog):
    theirs = put(f"1/{uuid.uuid4()}")
    put("used-by/database-20200101")

    after(2)

    assert stored() == {theirs} and "delete used-by/database-20200101" in caplog.text


def test_a_new_database_sweeps_no_file_that_is_older_than_it(after):
    theirs = put(f"1/{uuid.uuid4()}")
    MigrationRecorder.Migration.objects.update(applied=timezone.now() + chores.HOUR)

    after(2)

    assert stored() == {theirs}


def test_one_run_deletes_a_bounded_number_of_rows(after, monkeypatch):
    monkeypatch.setattr(chores, "BATCH", 2)
    monkeypatch.setattr(chores, "MAX_BATCHES", 3)
    Session.objects.bulk_create(Session(pk=n, expire_date=timezone.now()) for n in range(8))

    after(1)

    assert Session.objects.count() == 2


def test_the_timer_starts_each_chore_once_in_its_period(after, monkeypatch):
    started = []
    monkeypatch.setattr(work, "enqueue", lambda task, names, on: started.append(names))
    cache.clear()

    chores.start_due_chores()
    chores.start_due_chores()

    assert len(started) == 1 and "studio.references.tasks.delete_orphaned_files" in started[0]
