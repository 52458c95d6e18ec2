import io
import json
import re
from contextlib import suppress
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given, settings
from hypothesis import strategies as st

from catalog import files
from catalog.actions import submit
from catalog.models import Template
from studio.errors import Refusal
from tests.catalog.helpers import TEMPLATES, template_file, zeppelins


def send(api, raw):
    raw = raw if isinstance(raw, bytes) else json.dumps(raw).encode()
    return api.post(f"{TEMPLATES}/import", raw, content_type="application/json")


def upload(document):
    return SimpleUploadedFile("zeppelins.json", json.dumps(document).encode())


@pytest.mark.parametrize("starter", [True, False])
def test_an_export_imports_as_the_same_template_but_pending(published, outsider, api_as, starter):
    api, slug = api_as(outsider), "clinic" if starter else published.slug
    exported = api.get(f"{TEMPLATES}/{slug}/export")
    assert exported["Content-Disposition"] == f'attachment; filename="{slug}.json"'
    imported = send(api, exported.content).json()
    assert (imported["status"], imported["provenance"]["source"]) == ("pending", "import")
    original, copy = (Template.objects.get(slug=each) for each in (slug, imported["slug"]))
    assert copy.digest == original.digest
    assert copy.series != original.series


def test_a_file_cannot_publish_itself_even_for_a_super_admin(admin, api_as):
    imported = send(api_as(admin), template_file(status="published", install_count=99)).json()
    assert (imported["status"], imported["install_count"]) == ("pending", 0)


def test_the_file_in_the_manual_can_be_imported(api):
    manual = (Path(__file__).parents[2] / "docs" / "catalog.md").read_text()
    example = re.search(r"```json\n(.*?)```", manual, re.DOTALL)[1]
    assert send(api, example.encode()).status_code == 201


def test_importing_a_changed_file_makes_its_next_version(api):
    first = api.post(f"{TEMPLATES}/import", {"file": upload(template_file())}, format="multipart")
    second = send(api, template_file(description="Now with more lift"))
    assert [answer.json()["version"] for answer in (first, second)] == [1, 2]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_a_windows_editor_is_read(api, encoding):
    text = json.dumps(template_file(name="منطاد 🎈"), ensure_ascii=False, indent=2)
    assert send(api, text.replace("\n", "\r\n").encode(encoding)).json()["name"] == "منطاد 🎈"


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"", "empty"),
        (b'{"format": "sayso-template",\n oops', "line 2"),
        (b"\x89PNG\r\n\x1a\n\xff\xfe", "not text"),
        (b"[" * 100_000, "nested too deeply"),
        (b'{"version": NaN}', "NaN"),
        (b"9" * 5_000, "too long"),
        ([], "not a Sayso template"),
        (zeppelins(), "not a Sayso template"),
        (template_file(version=2, plan="anything"), "newer Sayso"),
        (template_file(version="1"), "“version” must be 1"),
        (template_file(version=True), "“version” must be 1"),
        (template_file(kind="spaceship"), "spaceship"),
        (template_file(slug="../up"), "slug"),
        (template_file(name=" "), "name cannot be empty"),
        (template_file(name="x" * 101), "limit is 100"),
        (template_file(plan=None), "plan"),
        (template_file(plan=zeppelins() | {"objects": []}), "at least one table"),
        (template_file(guide={"samples_dated": "soon"}), "samples_dated"),
        (template_file(guide={"trades": ["a\x00b"]}), "U+0000"),
        (template_file(guide={"trades": ["a\ud800b"]}), "guide"),
        (template_file(guide={"trades": ["x"] * 201}), "trades"),
        (template_file(guide={"core": ["Hangar"]}), "Hangar"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(api, raw, cause):
    refused = send(api, raw)
    assert refused.status_code == 400
    assert cause in refused.json()["message"]
    assert not Template.objects.filter(source="import").exists()


def test_a_file_over_the_limit_gets_413(api):
    refused = send(api, template_file(padding="x" * files.MAX_BYTES))
    assert (refused.status_code, "2 MB" in refused.json()["message"]) == (413, True)


def test_an_organisation_cannot_flood_the_queue(api, monkeypatch):
    monkeypatch.setattr(submit, "MAX_PENDING", 2)
    answers = [send(api, template_file(slug=slug)).status_code for slug in "abca"]
    assert answers == [201, 201, 409, 201]


def test_the_import_page_shows_a_refusal_beside_the_field(owner, client_as):
    client = client_as(owner)
    refused = client.post("/templates/import", {"file": upload(template_file(version=7))})
    assert (refused.status_code, "newer Sayso" in refused.text) == (400, True)
    assert client.post("/templates/import").status_code == 400
    done = client.post("/templates/import", {"file": upload(template_file())}, follow=True)
    assert "Waiting for review" in done.text


JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=8), inner),
    max_leaves=5,
)


@settings(max_examples=150)
@given(st.data(), JSON_VALUES)
def test_no_damage_to_a_file_gives_anything_but_a_refusal(data, value):
    place = document = template_file(guide={"trades": ["airships"], "core": ["Flight"]})
    while True:
        step = data.draw(st.sampled_from(list(place) if type(place) is dict else range(len(place))))
        if not (isinstance(place[step], dict | list) and data.draw(st.integers(0, 5))):
            break
        place = place[step]
    place[step] = value
    with suppress(Refusal):
        content = files.read_file(io.BytesIO(json.dumps(document).encode())).content().checked()
        again = files.read_file(io.BytesIO(files.write_file(content, "again"))).content()
        assert again.checked() == content
