import uuid
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image

from sketch.access import access_page
from sketch.editing import edit_text
from sketch.models import Picture
from tests.sketch.talking import ANSWERS, photo


def upload(talk, route, file, **more):
    return talk.api.post(f"{talk.url}/{route}", {"file": file, **more}, format="multipart")


def test_an_edit_is_a_version_and_stays_text(bakery):
    text = "<b>خبز</b> '; DROP TABLE x; 🍞"

    page = bakery.act("edits", address="hero.headline", text=text)["page"]

    assert (page["version"], page["content"]["edited"]) == (3, ["hero.headline"])
    assert page["content"]["hero"]["headline"] == text
    assert "<b>خبز" not in bakery.html
    assert bakery.act("edits", address="hero.headline", text=text)["page"]["version"] == 3


@pytest.mark.parametrize(
    ("address", "text", "status", "cause"),
    [
        ("hero.headline", "x" * 201, 400, "the limit is 200"),
        ("hero.model_config", "x", 404, "no longer on the page"),
        ("gone.title", "x", 404, "no longer on the page"),
    ],
)
def test_a_bad_edit_is_refused_by_its_cause(bakery, address, text, status, cause):
    response = bakery.api.post(f"{bakery.url}/edits", {"address": address, "text": text})

    assert response.status_code == status
    assert cause in response.json()["message"]


@pytest.mark.parametrize(
    ("phrase", "step"),
    [("Dogs are welcome.", "Place"), ("Make the headline shorter.", "Rewording")],
)
def test_an_edit_made_while_a_turn_runs_is_kept(bakery, owner, engine, phrase, step):
    def edit_meanwhile(request):
        edit_text(access_page(owner, bakery.id), "hero.headline", "My own words", actor=owner)
        return ANSWERS[step]

    engine.answers[step] = edit_meanwhile
    bakery.say(phrase)

    assert bakery.page[0]["hero"]["headline"] == "My own words"
    assert ("Dogs are welcome." in bakery.html) == (step == "Place")


def test_a_picture_is_upright_small_and_without_its_camera_notes(bakery):
    notes = Image.Exif()
    notes[ExifTags.Base.Orientation], notes[ExifTags.Base.Artist] = 6, "Home address"

    assert upload(bakery, "pictures", photo(size=(3200, 80), exif=notes)).status_code == 200

    kept = bytes(Picture.objects.get().data)
    assert Image.open(BytesIO(kept)).size == (40, 1600)
    assert b"Home address" not in kept
    assert "data:image/webp" in bakery.html


def test_a_removed_picture_comes_back_with_undo(bakery):
    content = upload(bakery, "pictures", photo(), caption="The shop").json()["page"]["content"]

    bakery.api.delete(f"{bakery.url}/pictures/{content['sections'][-1]['items'][0]['id']}")
    assert "data:image/webp" not in bakery.html
    bakery.act("undo")
    assert "data:image/webp" in bakery.html


def test_a_damaged_picture_is_refused_by_name(bakery):
    response = upload(bakery, "pictures", SimpleUploadedFile("cat.jpg", photo().read()[:200]))

    assert (response.status_code, "cat.jpg" in response.json()["message"]) == (400, True)


def test_an_attached_picture_goes_on_when_asked_and_outlives_the_attachment(bakery):
    source_id = uuid.uuid4()
    upload(bakery, "sources", photo(), source_id=source_id)

    bakery.say("Add this photo of our shop front.")
    bakery.api.delete(f"{bakery.url}/sources/{source_id}")

    assert "data:image/webp" in bakery.html
    assert "Our shop front" in bakery.html


MENU = b"""# Our story
We mill our own flour.

## Bread
- Rye loaf ..... $4.50
| Bagel | $2 |

Open Monday to Friday, 7am to 3pm
"""


def test_an_attached_text_goes_on_the_page_in_its_own_words_when_asked(bakery):
    file = SimpleUploadedFile("menu.md", MENU)
    sent = {"file": file, "source_id": uuid.uuid4()}
    bakery.api.post(f"{bakery.url}/sources", sent, format="multipart")
    bakery.say("Make it blue.")
    assert "Rye loaf" not in bakery.html

    bakery.say("Use the attached file.")

    sections = {each["title"]: each for each in bakery.design["page"]["content"]["sections"]}
    prices = [(item["title"], item["value"]) for item in sections["Prices"]["items"]]
    assert prices == [("Rye loaf", "$4.50"), ("Bagel", "$2")]
    assert sections["Our story"]["text"] == "We mill our own flour."
    assert "Opening hours" in sections
    assert bakery.design["sources"][0]["state"] == "sent"
