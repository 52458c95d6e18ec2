import pytest

from tests.sketch.understanding.helpers import after, opened, words


@pytest.mark.parametrize(
    "invention",
    [
        "Baking good bread since 1985.",
        "Our award-winning loaves await.",
        "Welcome to Golden Crust bakery.",
        "Maria's bread is waiting for you.",
        "Loaves from just three pounds.",
        "Come and see us on Sunday.",
        "Write to hello@example.com today.",
        "Enjoy free delivery to your door.",
        "Welcome to [your name] bakery.",
    ],
)
def test_what_the_author_never_said_does_not_reach_the_page(invention):
    opening = {"headline": invention, "about": invention, "cards": ["Pies", "Buns", invention[:40]]}
    content = opened(Opening=opening)
    content = after(
        "Add a section about hampers.",
        "Make the headline longer.",
        content=content,
        Line={"line": invention},
        Rewording={"new": invention},
    )

    assert invention[:-1] not in words(content)
    assert content.hero.headline == "Bakery"
    assert "Ask us about hampers." in words(content)


def test_the_model_may_repeat_what_the_author_said():
    opening = {
        "headline": "Organic bread in Leeds",
        "about": "We have been baking since 1985.",
        "cards": ["Pies", "Buns", "Tarts"],
    }
    content = opened("my organic bakery in Leeds, going since 1985", Opening=opening)

    assert content.hero.headline == opening["headline"]
    assert content.sections[0].text == opening["about"]


def test_a_statement_keeps_its_words_whatever_the_model_calls_it():
    place = {"heading": "Best in town", "kind": "offer"}
    text = words(after("Tell people they can bring their own tins.", Place=place))

    assert "You can bring your own tins." in text
    assert "Best" not in text


def test_a_first_goal_keeps_its_name_and_its_facts():
    text = "I need a site for my bakery called Salt Rye. A loaf is £4, and we mill our own flour."
    content = opened("my bakery called Salt Rye", text)

    assert (content.hero.name, content.hero.tagline) == ("Salt Rye", "Welcome to my bakery.")
    assert content.first("prices").items[0].value == "£4"
    assert "We mill our own flour." in words(content)


@pytest.mark.parametrize(
    ("goal", "language"),
    [("my bakery", "en"), ("صفحة لمخبزي", "ar"), ("una página para mi panadería", "es")],
)
def test_a_page_is_in_the_language_of_its_goal(goal, language):
    assert opened(goal).language == language


@pytest.mark.parametrize(
    ("goal", "text"),
    [
        ("a plasterer", "My son says I need a website. I'm a plasterer."),
        ("a cottage", "I let out a cottage and I'm fed up of paying the agents."),
        ("our honey", "We ought to have a site for our honey, so here I am."),
    ],
)
def test_why_the_author_came_stays_off_the_page(goal, text):
    content = opened(goal, text)
    assert goal in content.hero.tagline
    assert not any(aside in words(content) for aside in ("son", "fed up", "here I am"))


def test_a_first_draft_has_a_button_that_can_be_removed():
    assert opened().hero.button == "Find out more"
    assert after("Remove the button").hero.button == ""


@pytest.mark.parametrize(
    "order", ["Do mention that", "I should probably say", "It'd be worth saying", "Don't forget"]
)
def test_the_words_of_an_order_stay_off_the_page(order):
    assert "\nWe take cards." in words(after(f"{order} we take cards"))
