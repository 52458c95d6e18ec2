"""`sayso backup` and `restore`. When the tests have PostgreSQL, restores go there."""

import json
import signal
import subprocess
import tarfile
import threading
import zipfile

import pytest

from config.backup import archive
from tests.backups.places import RELEASES, Place, answers_in, losses
from tests.installation import SAYSO, installed, new_database
from tests.records import plans
from tests.services import wait_for


@pytest.fixture
def empty(tmp_path):
    return Place(tmp_path / "empty", DATABASE_URL=new_database())


def test_the_api_answers_the_same_after_moving_there_and_back(tmp_path, empty):
    first, back, notes = Place(tmp_path / "first"), Place(tmp_path / "back"), tmp_path / "notes"
    before = first.inside("fill", notes)["answers"]

    first.do("backup", tmp_path / "there.zip")
    empty.do("restore", tmp_path / "there.zip")
    empty.do("backup", tmp_path / "back.zip")
    back.do("restore", tmp_path / "back.zip")

    assert empty.inside("carry_on", notes) == before
    assert back.inside("carry_on", notes) == before
    assert (tmp_path / "there.zip").stat().st_mode & 0o777 == 0o600
    assert "has accounts" in empty.refusal("restore", tmp_path / "there.zip")


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_an_earlier_releases_data_folder_is_migrated_and_read_whole(release, tmp_path):
    old, notes = Place(tmp_path / "old"), release / "notes.json"
    with tarfile.open(release / "data.tar.xz") as tar:
        tar.extraction_filter = getattr(tarfile, "data_filter", None)
        tar.extractall(old.data)

    old.do("backup", tmp_path / "before the upgrade.zip")

    assert not losses(answers_in(notes), old.inside("upgrade", notes))


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_an_earlier_releases_backup_restores_even_after_a_restore_was_killed(release, empty):
    backup, notes = release / "backup.zip", release / "notes.json"
    assert "SAYSO_SECRET_KEY is not" in empty.refusal("restore", backup, SAYSO_SECRET_KEY="other")
    with subprocess.Popen([SAYSO, "restore", backup], env=empty.env) as restore:
        wait_for(lambda: any(empty.data.glob("uploads/*/*")), "the first file", seconds=240)
        restore.send_signal(signal.SIGKILL)
    assert "was cut off" in empty.refusal("start", "--port", str(empty.port), "--no-browser")

    empty.do("restore", backup)

    assert not losses(answers_in(notes), empty.inside("carry_on", notes))


def test_a_restore_that_fails_late_leaves_the_installation_empty(tmp_path, empty):
    """The archive is sound, but a table that others link to has lost its rows."""
    with (
        archive.reading(RELEASES[-1] / "backup.zip") as old,
        archive.writing(tmp_path / "odd.zip") as new,
    ):
        manifest = old.manifest
        for part in [manifest.secret_key, *manifest.files.values()]:
            new.add(part.entry, old.open(part))
        for table in manifest.tables:
            table.part = new.add(
                table.part.entry, old.open(table.part) if table.name != "obj_1" else []
            )
        new.finish(manifest)

    assert "could not be restored" in empty.refusal("restore", tmp_path / "odd.zip")
    assert "nothing to back up" in empty.refusal("backup", tmp_path / "none.zip")


def test_a_backup_taken_during_writes_is_of_one_moment(tmp_path):
    """Each write adds a client and, by a rule, a task."""
    rule = plans.rule("Greet", "Client", plans.created(), plans.creates("Task", "name", "Call"))
    tables = [plans.table(name, plans.field("name")) for name in ("Client", "Task")]
    body = {"plan": plans.plan(*tables, rules=[rule]), "creation_key": "k"}
    done, statuses = threading.Event(), []

    def write(records):
        while not done.is_set():
            statuses.append(api.post(records, json={"values": {"name": "Ada"}}).status_code)

    with installed(tmp_path) as sayso, sayso.api() as api:
        workspace = api.post("/workspaces", json=body).json()["id"]
        records = f"/workspaces/{workspace}/objects/client/records"
        (writer := threading.Thread(target=write, args=[records])).start()
        made = sayso.run("backup", tmp_path / "live.zip")
        done.set()
        writer.join()
        assert "Stop Sayso" in sayso.run("restore", tmp_path / "live.zip").stderr

    assert made.returncode == 0 and set(statuses) == {201}, made.stderr
    with zipfile.ZipFile(tmp_path / "live.zip") as zip:
        rows = {t["name"]: t["rows"] for t in json.loads(zip.read(archive.MANIFEST))["tables"]}
    assert 0 < rows["obj_1"] == rows["obj_2"] == rows["records_rulerun"] <= len(statuses)
