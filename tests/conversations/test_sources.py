import uuid

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile

from studio.conversations.models import Source
from studio.conversations.reading import read_references
from studio.references.models import Upload
from tests.conversations.helpers import work
from tests.references.pdfs import pdf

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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_is_read_however_notepad_saved_it(idle, encoding):
    attach(idle, "Café\r\nTé".encode(encoding))

    assert Source.objects.get().text == "Café\nTé"


@pytest.mark.parametrize(
    ("content", "status", "cause"),
    [
        (b"PK\x03\x04\x00\xff", 400, "neither"),
        ("Возврат товара".encode("cp1251"), 400, "UTF-8"),
        ("Zwrot pieniędzy w ciągu 14 dni".encode("cp1250"), 400, "UTF-8"),
        (b"%PDF-1.7\x00\xff", 400, "damaged"),
        (pdf(""), 400, "scan"),
        (pdf("Secret", password="open sesame"), 400, "password"),
        (pdf(*["word " * 10_000] * 5), 413, "200,000"),
        (b"%PDF-" + bytes(11 * 1024 * 1024), 413, "10.0"),
        (b"", 400, "empty"),
        ("€".encode() * 30_000, 413, "80.0"),
        (PNG + bytes(5 * 1024 * 1024), 413, "5.0"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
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


def test_a_pdf_gives_the_text_of_every_page_whatever_it_is_called(idle):
    source = attach(idle, pdf("Returns within 30 days", "Refunds take a week"), "policy.txt").json()

    assert source["media_type"] == "application/pdf"
    assert Source.objects.get().text == "Returns within 30 days\n\nRefunds take a week"


def test_a_reference_says_whether_the_designer_got_it(idle, echo):
    echo.step = lambda run: run.conclude(repr([tuple(each) for each in read_references(run)]))
    attach(idle, b"Open on Sundays")
    attach(idle, PNG, "menu.png")
    assert [source["state"] for source in idle.design["sources"]] == ["ready", "ready"]

    design = idle.do("messages", message="See these")

    assert idle.reply == "[('notes.txt', 'Open on Sundays')]"
    assert [source["state"] for source in design["sources"]] == ["sent", "unseen"]
    assert "cannot see pictures" in design["messages"][-2]["activities"][-1]


def test_files_attached_on_home_are_there_for_the_first_turn(owner, client_as, echo):
    echo.step = lambda run: run.conclude(read_references(run)[0].text)
    sent = {"type": "echo", "prompt": "Hi", "files": SimpleUploadedFile("a.md", b"# Policy")}

    client_as(owner).post("/", sent)
    work()

    assert Source.objects.get().design.messages.last().text == "# Policy"
