import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from studio.references import uploads
from studio.references.models import Upload


def upload(api, content=b"Dear Sir", name="letter.txt"):
    body = {"file": SimpleUploadedFile(name, content)}
    return api.post("/api/v1/uploads", body, format="multipart")


def test_an_upload_is_read_by_the_organisation_alone(api, viewer, outsider, client_as, client):
    path = f"/uploads/{upload(api).json()['id']}"

    assert b"".join(client_as(viewer).get(path).streaming_content) == b"Dear Sir"
    assert client_as(outsider).get(path).status_code == 404
    assert client.get(path).status_code == 302


def test_a_viewer_uploads_nothing(api_as, viewer):
    assert upload(api_as(viewer)).status_code == 403


@pytest.mark.parametrize("name", ["../../up.txt", 'say "hi".txt', "تقرير 🦷.txt"])
def test_a_files_name_never_reaches_the_disk(api, name):
    upload(api, name=name)

    stored = Upload.objects.get()
    assert stored.file.name == f"{stored.organisation_id}/{stored.pk}"
    assert api.get(f"/api/v1/uploads/{stored.pk}").status_code == 200


def test_a_file_past_the_limit_is_refused(api, monkeypatch):
    monkeypatch.setattr(uploads, "MAX_BYTES", 4)

    assert upload(api).status_code == 413
    assert not Upload.objects.exists()
