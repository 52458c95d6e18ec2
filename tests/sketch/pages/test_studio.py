import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import ExifTags, Image

from sketch.access import page_of
from sketch.editing import edit_text
from studio.accounts.models import Role
from tests.sketch.pages.samples import photograph

HTMX = {"HX-Request": "true"}
READS = ["preview", "download", "versions", "versions/2", "publication", "share", "share/2"]
WRITES = [
    *("text", "pictures", "pictures/remove", "undo", "redo"),
    *("versions/2/restore", "publication", "withdraw", "share"),
]


@pytest.fixture
def at(shop):
    return f"/designs/{shop.design_id}/page/{{}}".format


def test_nobody_but_its_creator_finds_a_page(at, shop, client_as, owner, editor, outsider):
    reads = [*READS, f"pictures/{shop.content.pictures[0]}"]
    assert {client_as(owner).get(at(path)).status_code for path in reads} == {200}
    for client in map(client_as, (editor, outsider)):
        assert {client.get(at(path)).status_code for path in reads} == {404}
        assert {client.post(at(path)).status_code for path in WRITES} == {404}


def test_a_creator_who_became_a_viewer_can_only_look(at, shop, client_as, owner):
    owner.role = Role.VIEWER
    owner.save()
    client, sent = client_as(owner), {"address": "hero.name", "text": "New", "version": 2}

    assert "contenteditable" not in client.get(at("preview")).text
    assert 'id="open-publish"' not in client.get(reverse("design", args=[shop.design_id])).text
    assert {client.post(at(path), sent).status_code for path in WRITES} == {403}


def test_the_download_is_one_file_named_for_the_page(at, shop, client_as, owner):
    edit_text(shop, "hero.name", 'Café "Zoë"', actor=owner)
    response = client_as(owner).get(at("download"))

    assert response["Content-Disposition"].endswith("''caf%C3%A9-zo%C3%AB.html")
    assert 'src="data:image/webp;base64,' in response.text


def test_a_damaged_picture_is_named_and_the_others_are_added(at, shop, client_as, owner):
    files = [
        SimpleUploadedFile("torn.jpg", photograph("red")[:900]),
        SimpleUploadedFile("whole.jpg", photograph("blue")),
    ]
    response = client_as(owner).post(at("pictures"), {"file": files}, headers=HTMX)

    assert "torn.jpg" in json.loads(response["HX-Trigger"])["toast"]["message"]
    assert len(page_of(shop.design).content.pictures) == 2


def test_a_photograph_is_shown_upright_smaller_and_without_its_place(at, shop, client_as, owner):
    notes, file, client = Image.Exif(), io.BytesIO(), client_as(owner)
    notes[ExifTags.Base.Orientation] = 6
    notes.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitudeRef] = "N"
    Image.new("RGB", (2000, 1000)).save(file, "JPEG", exif=notes)
    client.post(at("pictures"), {"file": SimpleUploadedFile("side.jpg", file.getvalue())})

    digest = page_of(shop.design).content.pictures[-1]
    shown = Image.open(io.BytesIO(client.get(at(f"pictures/{digest}")).content))
    assert (shown.size, dict(shown.getexif())) == ((800, 1600), {})


def test_home_starts_a_page_blank_but_not_a_workspace(client_as, owner):
    client = client_as(owner)
    started = client.post("/", {"type": "page", "prompt": "", "creation_key": "k"}, follow=True)

    assert "What is the page for?" in started.text
    assert client.post("/", {"type": "workspace", "prompt": ""}).status_code == 400
