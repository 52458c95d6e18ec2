import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from catalog import tasks
from catalog.actions.review import unpublish
from catalog.ranking import index, meaning
from catalog.ranking.search import NEAR, rank
from studio import work
from studio.engines import embeddings
from tests.catalog.helpers import TEMPLATES, install, slugs

RAMBLE = (
    "When my aunt died she left me two houses, and since then I have bought a few more. I have a "
    "full-time job, so I do all this at weekends, and last month I found that one of my tenants "
    "had not paid the rent since October."
)


@pytest.mark.parametrize(
    ("goal", "slug"),
    [
        ("I run a dental practice and we keep missing recalls", "clinic"),
        ("PLUMBERS", "field-jobs"),
        ("Our vét surgery forgets pets' vaccinations", "animal-care"),
        ("We hire out kayaks and they come back late", "rentals"),
        (RAMBLE, "lettings"),
    ],
)
def test_words_alone_find_the_starter_for_a_goal(db, goal, slug):
    [best] = rank(goal, limit=1)
    assert (best.template.slug, best.score >= NEAR) == (slug, True)


@pytest.mark.parametrize(
    "text", ["I need a system for my business", "moons of Jupiter", "?!", "A diary of my dreams"]
)
def test_nothing_is_suggested_when_nothing_is_near(api, owner, client_as, text):
    assert slugs(api.get(f"{TEMPLATES}/suggestions", {"q": text})) == []
    assert client_as(owner).get("/templates/suggestions", {"prompt": text}).content == b""


def test_a_clear_match_is_not_offered_beside_ones_that_share_a_word(api):
    goal = "I run a dental practice and we keep missing recalls and chasing invoices"
    assert rank(goal)[1].score >= NEAR
    assert slugs(api.get(f"{TEMPLATES}/suggestions", {"q": goal})) == ["clinic"]


def test_home_offers_only_templates_of_the_chosen_kind(owner, client_as):
    client = client_as(owner)
    for kind in ("workspace", "page", "one-without-templates"):
        offered = client.post("/templates/suggestions", {"prompt": "plumbers", "type": kind})
        assert offered.status_code == 200
        assert ("field-jobs" in offered.text) == (kind == "workspace")


def test_an_empty_prompt_gets_the_most_installed_starters(published, api, owner, client_as):
    for slug in ("stays", published.slug):
        install(api, slug)
    suggested = slugs(api.get(f"{TEMPLATES}/suggestions"))
    assert (suggested[0], published.slug in suggested) == ("stays", False)
    assert 'href="/templates/stays"' in client_as(owner).get("/templates/suggestions").text


def test_suggestions_follow_publishing_and_unpublishing(published, api, admin):
    url = f"{TEMPLATES}/suggestions?q=zeppelin"
    assert slugs(api.get(url)) == [published.slug]
    unpublish(published, reviewer=admin.user)
    assert slugs(api.get(url)) == []


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text(st.characters(), max_size=200))
def test_any_text_gets_ordered_scores_between_0_and_1(db, text):
    scores = [match.score for match in rank(text, limit=5)]
    assert scores == sorted(scores, reverse=True)
    assert all(0 <= score <= 1 for score in scores)


@pytest.fixture
def embedded(db, monkeypatch, settings, tmp_path):
    """A model for which two texts mean the same, and all others are unlike."""
    texts = []

    def embed(batch):
        texts.extend(batch)
        teeth = np.array([text in ("dental practice", "gnashers") for text in batch])
        noise = np.random.default_rng(len(texts)).normal(size=(len(batch), 384))
        vectors = np.where(teeth[:, None], 1.0, noise)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    settings.CACHE_DIR = tmp_path
    monkeypatch.setattr(embeddings, "available", lambda: True)
    monkeypatch.setattr(embeddings, "embed", embed)
    restart(monkeypatch)
    yield texts
    meaning._vector.cache_clear()


def restart(monkeypatch):
    monkeypatch.setattr(index, "_index", index.EMPTY)


def test_meaning_finds_a_template_that_shares_no_word(embedded):
    assert rank("gnashers")[0].template.slug == "clinic"


def test_embeddings_outlive_a_restart_and_a_damaged_file_is_made_again(
    embedded, monkeypatch, tmp_path
):
    index.current_index()
    at_first = len(embedded)
    restart(monkeypatch)
    index.current_index()
    assert len(embedded) == at_first

    next(tmp_path.glob("vectors/*.npy")).write_bytes(b"damaged")
    restart(monkeypatch)
    index.current_index()
    assert at_first < len(embedded) < at_first * 1.2


def test_the_timer_embeds_templates_before_anyone_asks(embedded, monkeypatch):
    started = []
    monkeypatch.setattr(work, "enqueue", lambda task, on: started.append(task()))
    tasks.keep_suggestions_ready()
    tasks.keep_suggestions_ready()
    embedded.clear()
    rank("gnashers")
    assert (len(started), embedded) == (1, ["gnashers"])
