"""Each thing is broken for real. Workers and timers are in tests/deployment/test_install_*."""

import os
import shutil
import socketserver
import threading
import time

import pytest
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from filelock import FileLock

from builder.records import sql
from builder.records.build import build_workspace
from builder.records.loading import schema_of
from builder.records.models import StoredField
from builder.records.validation import parse_plan
from config import doctor, timers
from tests.any_model import AnyModel
from tests.records.plans import field, link, plan, table
from tests.services import free_port


def found(name):
    (check,) = (check for each, check, _ in doctor.CHECKS if each == name)
    return doctor._tried(check)


def fault(name):
    finding = found(name)
    assert finding.state == "FAULT", finding
    return "\n".join([finding.text, *finding.details])


@pytest.fixture
def schema(owner):
    tables = table("Trip", field("Name"), field("Notes")), table("Canoe", field("Name"))
    wanted = plan(*tables, links=[link("Fleet", "Trip", "Canoe", "hasMany")])
    return schema_of(build_workspace(parse_plan(wanted), creation_key="k", actor=owner).workspace)


def test_a_sound_workspace_passes_with_a_field_in_the_trash(schema):
    StoredField.objects.filter(slug="notes").update(removed_at="2030-01-01T00:00Z")

    assert found("Workspaces")[:2] == ("ok", "3 record tables, as the metadata says")


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        ("ALTER TABLE {trip} DROP COLUMN {notes}", "Missing column {trip}.{notes}: “Notes” of"),
        ("ALTER TABLE {trip} DROP COLUMN owner_id", "Missing column {trip}.owner_id"),
        ("ALTER TABLE {trip} ADD COLUMN f_0 text", "Stray column {trip}.f_0: “Trip” in “Sales”"),
        ("ALTER TABLE {trip} RENAME TO aside", "Missing table {trip}: “Trip” in “Sales”"),
        ("DROP TABLE {fleet}", "Missing junction {fleet}: “Fleet” of “Trip”"),
        ("CREATE TABLE obj_0 (id integer)", "Stray table obj_0"),
        ("CREATE TABLE rel_0 (id integer)", "Stray junction rel_0"),
    ],
)
def test_a_table_that_differs_from_its_metadata_is_named(schema, damage, said):
    trip = schema.table("trip")
    names = {"notes": trip.field("notes").column, "fleet": trip.field("fleet").junction}

    sql.run(damage.format(trip=trip.sql_name, **names))

    assert said.format(trip=trip.sql_name, **names) in fault("Workspaces")
    assert len(found("Workspaces").details) == 1


def test_a_table_whose_policy_was_taken_off_is_named(schema):
    if connection.vendor != "postgresql":
        assert found("Row security").state == "note"
        return
    name = schema.table("trip").sql_name
    assert found("Row security").state == "ok"

    sql.run(f"ALTER TABLE {name} NO FORCE ROW LEVEL SECURITY")

    assert fault("Row security").endswith(f"Restart `sayso start`.\n{name}")


def test_a_database_that_is_behind_or_ahead_is_a_fault(db):
    applied = MigrationRecorder.Migration.objects
    applied.filter(app="sessions").delete()
    assert "1 migration to apply, from sessions.0001_initial" in fault("Migrations")

    applied.create(app="records", name="9999_later")
    assert "Upgrade Sayso here.\nrecords.9999_later" in fault("Migrations")


def test_a_data_folder_needs_its_key_kept_private_and_room(settings, tmp_path, monkeypatch):
    settings.DATA_DIR, key = tmp_path, tmp_path / "secret_key"
    assert f"{key} is missing" in fault("Data folder")

    key.write_text("a key")
    key.chmod(0o644)
    tmp_path.chmod(0o755)
    assert "chmod 700" in fault("Data folder")

    tmp_path.chmod(0o700)
    assert found("Data folder").state == "ok"
    monkeypatch.setattr(doctor.files, "LEAST_FREE_BYTES", shutil.disk_usage(tmp_path).total)
    assert "Make room" in fault("Data folder")


def test_storage_is_written_to_and_left_as_it_was(settings, tmp_path):
    uploads = tmp_path / "uploads"
    folder = {"BACKEND": "studio.references.storage.Folder", "OPTIONS": {"location": uploads}}
    settings.STORAGES = settings.STORAGES | {"default": folder}

    assert found("Storage").state == "ok"
    assert not uploads.exists()

    uploads.touch()  # Permissions would not stop root.
    assert f"Check the permissions and the disk of {uploads}" in fault("Storage")


def test_a_running_server_whose_timers_stopped_is_a_fault(settings, tmp_path, monkeypatch):
    settings.DATA_DIR, settings.REDIS_URL = tmp_path, ""
    monkeypatch.setattr(timers.work, "_timers", [])
    timers.tick()
    assert found("Timers").state == "note"

    with FileLock(tmp_path / "server.lock"):
        assert found("Timers").state == found("Workers").state == "ok"
        os.utime(tmp_path / "timers", (0, time.time() - 600))
        assert "not run for 600 s" in fault("Timers")


def test_redis_that_is_away_is_named_without_its_password(settings):
    settings.REDIS_URL = f"redis://:hunter2@127.0.0.1:{free_port()}/0"

    said = fault("Redis")

    assert "REDIS_URL cannot be used" in said and "hunter2" not in said


class MailServer(socketserver.StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 Hello\r\n")
        for line in self.rfile:
            self.server.heard.append(verb := line[:4].upper())
            answers = {b"EHLO": b"250-Hello\r\n250 AUTH PLAIN", b"AUTH": self.server.verdict}
            self.wfile.write(answers.get(verb, b"221 Goodbye") + b"\r\n")


def test_the_mail_server_is_signed_in_to_and_sent_nothing(settings):
    settings.MAIL_IS_SET_UP, settings.DEFAULT_FROM_EMAIL = True, "sayso@example.com"
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST_USER = settings.EMAIL_HOST_PASSWORD = "sayso"
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), MailServer) as server:
        settings.EMAIL_HOST, settings.EMAIL_PORT = server.server_address
        server.heard, server.verdict, server.block_on_close = [], b"235 Welcome", False
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            assert found("Mail").state == "ok"
            assert server.heard == [b"EHLO", b"AUTH", b"QUIT"]
            server.verdict = b"535 No"
            assert "refused the user or the password" in fault("Mail")
        finally:
            server.shutdown()

    assert "Connection refused. Check EMAIL_URL." in fault("Mail")


def test_a_hosted_model_is_asked_a_question(settings):
    settings.ENGINE, settings.OPENAI_API_KEY, settings.OPENAI_BASE_URL = "openai", "", ""
    settings.MODEL_SECONDS = 30
    assert "Set OPENAI_API_KEY" in fault("Engine")

    with AnyModel() as model:
        settings.OPENAI_BASE_URL = model.environment["OPENAI_BASE_URL"]
        settings.OPENAI_API_KEY = model.environment["OPENAI_API_KEY"]
        assert found("Engine").state == "ok"
        model.refusing = True
        assert "did not accept the key. Check OPENAI_API_KEY" in fault("Engine")
