import uuid

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile

from studio.conversations.models import Source
from studio.references.models import Upload
from tests.conversations.helpers import work

PNG = b"\x89PNG\r\n\x1a\n"


def attach(talk, content=b"Name,Phone", name="notes.txt", source_id=None):
    body = {"file": SimpleUploadedFile(name, content), "source_id": source_id or uuid.uuid4()}
    return talk.api.post(f"{talk.url}/sources", body, format="multipart")


@pytest.fixture
def idle(talk):
    work()
    return talk


def test_a_reference_comes_back_as_an_attachment_never_as_a_page(idle):
    source = attach(idle, b"<script>", "عرض.html").json()

    response = idle.api.get(f"{idle.url}/sources/{source['source_id']}")

    assert b"".join(response.streaming_content) == b"<script>"
    assert response["Content-Type"] == "application/octet-stream"
    assert response["Content-Disposition"].startswith("attachment")


def test_a_reference_is_private_to_its_author(idle, editor, api_as, client_as):
    attach(idle)
    upload = Upload.objects.get()

    assert api_as(editor).get(f"/api/v1/uploads/{upload.pk}").status_code == 404
    assert client_as(editor).get(f"/uploads/{upload.pk}").status_code == 404


def test_sending_a_file_again_keeps_one_and_another_file_is_refused(idle):
    same = uuid.uuid4()

    codes = [attach(idle, content, source_id=same).status_code for content in (b"a", b"a", b"b")]

    assert codes == [201, 200, 409]
    assert Source.objects.count() == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_text_is_read_however_notepad_saved_it(idle, encoding):
    attach(idle, "Café\r\nTé".encode(encoding))

    assert Source.objects.get().text == "Café\nTé"


@pytest.mark.parametrize(
    ("content", "status", "cause"),
    [
        (b"%PDF-1.7\x00\xff", 400, "neither"),
        (b"", 400, "empty"),
        ("€".encode() * 30_000, 413, "80.0"),
        (PNG + bytes(5 * 1024 * 1024), 413, "5.0"),
    ],
    ids=["binary", "empty", "long text", "large picture"],
)
def test_a_file_that_cannot_be_used_is_refused_by_its_cause(idle, content, status, cause):
    response = attach(idle, content)

    assert response.status_code == status
    assert cause in response.json()["message"]
    assert not Upload.objects.exists()


def test_a_design_takes_eight_references(idle):
    assert [attach(idle, PNG).status_code for _ in range(9)] == [201] * 8 + [400]


def test_references_do_not_change_under_a_running_turn(talk):
    assert attach(talk).status_code == 409


@pytest.mark.parametrize("whole_design", [False, True])
def test_removing_a_reference_deletes_its_bytes(
    idle, whole_design, django_capture_on_commit_callbacks
):
    source = attach(idle).json()
    stored = Upload.objects.get().file.name

    with django_capture_on_commit_callbacks(execute=True):
        idle.api.delete(idle.url if whole_design else f"{idle.url}/sources/{source['source_id']}")

    assert not default_storage.exists(stored)
    assert not Upload.objects.exists()
