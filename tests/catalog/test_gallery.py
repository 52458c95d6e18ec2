import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from catalog.gallery import browse, categories
from catalog.models import Template
from tests.catalog.helpers import TEMPLATES, build, install, share_and_publish, slugs, zeppelins


def test_the_most_installed_come_first(api):
    install(api, "volunteers")
    first = api.get(TEMPLATES).json()["results"][0]
    assert (first["slug"], first["install_count"]) == ("volunteers", 1)


@pytest.mark.parametrize("typed", ["zep", "ZEPPELIN TOU", "airsh", "sightseeing by airship"])
def test_search_finds_a_template_while_its_words_are_still_being_typed(published, api, typed):
    assert published.slug in slugs(api.get(TEMPLATES, {"q": typed}))[:3]


def test_a_category_narrows_the_list_whatever_its_case(published, api):
    assert slugs(api.get(TEMPLATES, {"category": "AVIATION"})) == [published.slug]
    assert ("Aviation", 1) in categories(browse())
    assert categories(Template(category=name) for name in ("Café", "cafe", "Café")) == [("Café", 3)]


@pytest.mark.parametrize("route", ["?q=a", "/suggestions?q=a", "?"])
def test_an_unknown_kind_is_refused_by_name(api, route):
    refused = api.get(f"{TEMPLATES}{route}&kind=spaceship")
    assert (refused.status_code, "spaceship" in refused.json()["message"]) == (400, True)


def test_names_stay_text_and_can_be_searched_in_any_script(owner, admin, client_as):
    name = "<script>x</script> '; DROP TABLE -- 飛行船 منطاد 🎈"
    template = share_and_publish(build(owner, zeppelins(name)), owner, admin)
    client, page = client_as(owner), template.get_absolute_url()
    for url in (
        "/templates?q=飛行",
        "/templates/suggestions?prompt=منطاد",
        page,
        f"{page}/install",
    ):
        text = client.get(url).text
        assert "&lt;script&gt;x" in text
        assert "<script>x" not in text


@pytest.mark.parametrize("query", ["q=%00", "category=%00", "page=-1", "page=x", "q=" + "a" * 9000])
def test_a_strange_query_still_shows_the_gallery(owner, client_as, query):
    assert client_as(owner).get(f"/templates?{query}").status_code == 200


def test_a_longer_list_takes_no_more_queries(published, admin, api_as):
    api, counts = api_as(admin), []
    install(api, published.slug)
    for limit in (3, 30):
        with CaptureQueriesContext(connection) as queries:
            assert len(slugs(api.get(TEMPLATES, {"limit": limit}))) == limit
        counts.append(len(queries))
    assert counts[0] == counts[1]
