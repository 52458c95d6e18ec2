import pytest

from studio.conversations.models import Design
from studio.engines import registry
from studio.engines.status import Status

FORM = {"type": "echo", "prompt": "We mend nets", "creation_key": "page"}


@pytest.fixture
def pages(client_as, owner):
    return client_as(owner)


def test_sending_the_form_twice_makes_one_design_and_other_words_another(pages):
    sent = [FORM, FORM, FORM | {"prompt": "We sell nets"}]

    first, again, other = (pages.post("/", form)["Location"] for form in sent)

    assert first == again != other


def test_a_brief_that_is_too_long_is_refused_and_kept_in_the_box(pages):
    response = pages.post("/", FORM | {"prompt": "net " * 6000})

    assert response.status_code == 400
    assert "the limit is 20,000" in response.text
    assert "net " * 6000 in response.text
    assert not Design.objects.exists()


def test_home_shows_the_state_of_your_own_designs_only(pages, talk, editor, client_as):
    assert "Working" in pages.get("/").text
    talk.post("cancel")

    assert "Stopped" in pages.get("/").text
    assert talk.id not in client_as(editor).get("/").text


def test_the_models_download_shows_as_a_bar_above_a_usable_page(pages, monkeypatch):
    status = Status("local", "small", "downloading", "Downloading: 1 of 4 GB", 0.25)
    monkeypatch.setattr(registry, "status", lambda: status)

    home = pages.get("/").text

    assert 'value="0.250"' in home
    assert "Downloading: 1 of 4 GB" in home
    assert "Describe what you need" in home
