"""Files in a bucket, on a real S3 server."""

import uuid

import httpx2
import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile

from config.environment import bucket
from studio import chores
from studio.accounts.tenancy import across_organisations
from studio.references import orphans, tasks
from studio.references.models import Upload
from studio.references.storage import stored_files
from tests import services
from tests.backups.places import RELEASES, Place, answers_in, files_in, losses
from tests.records.imports import helpers as importing


@pytest.fixture(scope="module")
def server():
    with services.seaweedfs() as address:
        yield address


@pytest.fixture
def use(server, settings, monkeypatch):
    """Switches the storage to a new bucket, and later to another key or address."""
    name = uuid.uuid4().hex
    settings.WORK_RUNNER = "tests.conversations.helpers.IdleRunner"
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")

    def switch(key="writer", address=server):
        monkeypatch.setenv("SAYSO_S3_URL", url := f"http://{key}:{key}@{address}/{name}/ours")
        storage = {"BACKEND": "studio.references.buckets.Bucket", "OPTIONS": bucket()}
        settings.STORAGES = settings.STORAGES | {"default": storage}
        return url

    switch()
    default_storage.bucket.create()
    return switch


def send(api, content=b"Private"):
    return api.post("/api/v1/uploads", {"file": SimpleUploadedFile("a.txt", content)}, "multipart")


def test_a_large_upload_comes_back_whole_and_only_through_sayso(use, server, api):
    content = bytes(range(256)) * 40_000  # It goes up in parts.
    upload = Upload.objects.get(pk=send(api, content).json()["id"])

    assert api.get(f"/api/v1/uploads/{upload.pk}").getvalue() == content
    direct = f"http://{server}/{default_storage.bucket_name}/ours/{upload.file.name}"
    assert httpx2.get(direct, trust_env=False).status_code == 403
    default_storage.delete(upload.file.name)
    assert api.get(f"/api/v1/uploads/{upload.pk}").json()["code"] == "missing_file"


def test_an_import_of_two_files_leaves_only_its_rejected_rows(use, owner, api):
    book = importing.workbook(Pets=[["name"], ["Rex"]])
    job = importing.imported(owner, {"a.csv": "name,age\nAda,1\nCy,2\nBo,2,3\n", "b.xlsx": book})

    assert importing.column(importing.table_of(job, 0), "name") == ["Ada", "Cy"]
    assert importing.column(importing.table_of(job, 1), "name") == ["Rex"]
    assert b"Bo" in api.get(f"/api/v1/imports/{job.uid}/rejected").getvalue()
    assert [file.name for file in stored_files()] == [f"{job.folder}/rejected_0"]


def test_a_bucket_that_refuses_or_is_away_says_so_and_leaves_no_row(use, api):
    for how, cause in (
        ({"key": "reader"}, "Access Denied"),
        ({"address": f"127.0.0.1:{services.free_port()}"}, "did not answer"),
    ):
        use(**how)
        refused = send(api)
        assert (refused.status_code, refused.json()["code"]) == (503, "storage_failed")
        assert cause in refused.json()["message"]
    assert not Upload.objects.exists()


def test_orphans_are_swept_from_a_bucket(use, api, monkeypatch):
    kept = Upload.objects.get(pk=send(api).json()["id"]).file.name
    orphan = default_storage.save(f"1/{uuid.uuid4()}", ContentFile(b"Left behind"))
    monkeypatch.setattr(orphans, "GRACE", -chores.HOUR)

    with across_organisations():
        tasks.delete_orphaned_files()

    assert default_storage.exists(kept) and not default_storage.exists(orphan)


def test_an_installation_moves_from_a_folder_to_a_bucket(use, tmp_path):
    archive, notes = RELEASES[-1] / "backup.zip", RELEASES[-1] / "notes.json"
    place = Place(tmp_path / "new", SAYSO_S3_URL=use())

    assert "Access Denied" in place.refusal("restore", archive, SAYSO_S3_URL=use("reader"))
    place.do("restore", archive)

    assert not losses(answers_in(notes), place.inside("read", notes))
    assert not (place.data / "uploads").exists()
    place.do("backup", tmp_path / "again.zip")
    assert files_in(tmp_path / "again.zip") == files_in(archive)
