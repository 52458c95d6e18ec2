import json

import pytest
from django.urls import reverse

from builder.workspaces.sharing.examples import nearest_examples
from catalog.models import Template
from sketch.content import Content
from sketch.editing import edit_text
from sketch.sharing.plans import shareable
from tests.sketch.pages.samples import section

CATALOG = "/api/v1/object-template"


@pytest.fixture
def route(shop):
    return f"/api/v1/designs/{shop.design_id}/share"


@pytest.fixture
def reviewer(editor):
    editor.user.is_superuser = True
    editor.user.save()
    return editor


@pytest.fixture
def slug(api, api_as, route, reviewer):
    slug = api.post(route, {}).json()["slug"]
    assert api_as(reviewer).patch(f"{CATALOG}/{slug}/publish").status_code == 200
    return slug


def test_what_is_shown_is_what_is_shared_without_pictures_or_contacts(api, route, shop, owner):
    shop = edit_text(shop, "hero.tagline", "Tied by hand. Ring 020 7946 0999 today.", actor=owner)
    shown = api.get(route).json()
    edit_text(shop, "hero.headline", "A later thought", actor=owner)
    plan = api.post(route, {"version": shown["version"]}).json()["plan"]

    assert plan == shown["plan"]
    assert plan["content"]["hero"]["tagline"] == "Tied by hand."
    for private in ("7946", "hello@", "Mill Lane", "later thought", shop.content.pictures[0]):
        assert private not in json.dumps(plan)


def test_contact_details_leave_sentences_but_prices_and_hours_stay():
    prose = "Pop in. We are at 3 High Street. See www.shop.example or @shop.\nFind the Old Barn!"
    sections = [
        section("hours", "Hours", ("Monday", "0900-1700"), text=prose),
        section("prices", "Prices", ("House", "1 250 000 kr")),
        section("contact", "Visit", ("Address", "The Old Barn", "address")),
    ]
    shared = shareable(Content(sections=sections))

    kept = ["Hours", "Pop in.", "Monday", "0900-1700", "Prices", "House", "1 250 000 kr", "Visit"]
    assert list(filter(None, shared.texts().values())) == kept


def test_installing_starts_one_new_design_for_someone_elsewhere(api_as, outsider, slug):
    stranger, sent = api_as(outsider), {"creation_key": "once"}
    first, again = (stranger.post(f"{CATALOG}/{slug}/install", sent) for _ in range(2))

    assert (first.status_code, again.status_code, again.json()) == (201, 200, first.json())
    design = stranger.get(f"/api/v1/designs/{first.json()['id']}").json()
    assert design["page"]["content"]["hero"]["name"] == "Wild Stem"


def test_the_gallery_shows_it_and_starts_a_page_from_it(client_as, outsider, slug):
    client, start = client_as(outsider), reverse("page-install", args=[slug])

    assert "A page of 6 sections" in client.get(reverse("template-gallery")).text
    assert "Hand-tied bouquet" in client.get(reverse("template-detail", args=[slug])).text
    assert "Start my page" in client.get(start).text
    assert 'id="preview"' in client.post(start, {"creation_key": "k"}, follow=True).text


def test_a_pending_page_is_hidden_from_others(api, api_as, client_as, route, outsider):
    slug = api.post(route, {}).json()["slug"]
    client = client_as(outsider)

    for name in ("page-template-preview", "page-install"):
        assert client.get(reverse(name, args=[slug])).status_code == 404
    assert api_as(outsider).get(route).status_code == 404
    assert api_as(outsider).post(route, {}).status_code == 404


def test_a_reviewer_reads_the_page_and_what_changed(
    api, route, shop, owner, slug, client_as, reviewer
):
    edit_text(shop, "hero.button", "Buy <now>", actor=owner)
    second = Template.objects.get(slug=api.post(route, {}).json()["slug"])
    admin = client_as(reviewer)
    review = admin.get(reverse("admin:catalog_template_change", args=[second.pk])).text

    assert "Changed “Order a bouquet” to “Buy &lt;now&gt;”" in review
    assert "Hand-tied bouquet" in review
    assert admin.get(reverse("page-template-preview", args=[second.slug])).status_code == 200


def test_it_exports_and_imports_and_a_malformed_file_is_refused(api_as, outsider, slug):
    stranger = api_as(outsider)
    file = json.loads(stranger.get(f"{CATALOG}/{slug}/export").content)
    assert stranger.post(f"{CATALOG}/import", file).json()["plan"] == file["plan"]

    file["plan"]["style"]["layout"] = "spiral"
    refused = stranger.post(f"{CATALOG}/import", file)
    assert refused.status_code == 400
    assert "layout" in refused.json()["message"]


def test_the_planner_is_never_given_a_page(slug):
    assert slug not in [example.slug for example in nearest_examples("Wild Stem flowers")]
