import pytest

from builder.workspaces.sharing.examples import nearest_examples
from catalog import kinds
from catalog.api.requests import InstallSerializer
from catalog.kinds import Kind, Passage
from tests.catalog.helpers import TEMPLATES, install, slugs, template_file


class Poster(Kind):
    """The least that a kind can be."""

    key = "poster"
    install_serializer = InstallSerializer

    def check(self, plan, guide):
        return plan, guide

    def parts(self, template):
        return []

    def size(self, template):
        return "1 page"

    def passages(self, template):
        return [Passage("problem", template.plan["slogan"])]

    def difference(self, old, new):
        return []

    def install(self, template, options, *, actor):
        return template.plan["slogan"]

    def result(self, key, *, actor):
        return {"printed": key}


@pytest.fixture
def poster(admin, api_as, monkeypatch):
    monkeypatch.setitem(kinds._kinds, "poster", Poster())
    api, file = api_as(admin), template_file(kind="poster", plan={"slogan": "Fly with us"})
    slug = api.post(f"{TEMPLATES}/import", file).json()["slug"]
    assert api.patch(f"{TEMPLATES}/{slug}/publish").status_code == 200
    return slug


def test_another_kind_is_reviewed_found_and_installed_the_same_way(poster, api):
    assert slugs(api.get(f"{TEMPLATES}?kind=poster")) == [poster]
    assert slugs(api.get(f"{TEMPLATES}/suggestions?q=zeppelin")) == [poster]
    assert install(api, poster).json() == {"printed": "Fly with us"}


def test_another_kind_is_never_taken_for_a_workspace(poster, owner, client_as):
    assert poster not in [example.slug for example in nearest_examples("zeppelin tours")]
    assert client_as(owner).get(f"/templates/{poster}/install").status_code == 404
