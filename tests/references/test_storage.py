import pytest
from django.core.exceptions import ImproperlyConfigured

from builder.records.imports.models import Import
from config.environment import bucket
from studio.references.models import Upload
from tests.records.imports import helpers as importing
from tests.references.test_uploads import upload


def test_storage_that_refuses_a_write_says_why_and_leaves_no_row(api, monkeypatch):
    def full(*given):
        raise OSError(28, "No space left on device", "/secret/folder")

    monkeypatch.setattr("studio.references.storage.Folder._save", full)
    sheet = {"files": [importing.upload("a.csv", "name\nAda\n")]}

    for refused in (upload(api), api.post("/api/v1/imports", sheet, format="multipart")):
        assert (refused.status_code, refused.json()["code"]) == (503, "storage_failed")
        assert "No space left" in refused.json()["message"]
        assert "/secret" not in refused.json()["message"]
    assert not Upload.objects.exists() and not Import.objects.exists()


def test_a_buckets_url_gives_its_key_server_prefix_and_region(monkeypatch):
    monkeypatch.setenv("SAYSO_S3_URL", "https://ID:a%2Fb+c@s3.example.com:9000/b/x/y/?region=auto")

    assert bucket() == {
        "access_key": "ID",
        "secret_key": "a/b+c",
        "endpoint_url": "https://s3.example.com:9000",
        "bucket_name": "b",
        "location": "x/y",
        "region_name": "auto",
    }


@pytest.mark.parametrize(
    "rest", ["ID:hush@host", "ID:hush/hush@host/b", "hush@host/b", "ID:hush@host/b?regoin=x"]
)
def test_a_url_that_cannot_be_read_is_refused_without_being_shown(monkeypatch, rest):
    monkeypatch.setenv("SAYSO_S3_URL", f"https://{rest}")

    with pytest.raises(ImproperlyConfigured, match="SAYSO_S3_URL cannot be read") as refusal:
        bucket()
    assert "hush" not in str(refusal.value)
