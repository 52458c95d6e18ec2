import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from sketch.connections import wishes
from sketch.content import Content
from tests.agents.publishing.shop import published
from tests.records.plans import Built, field, plan, table
from tests.sketch.pages.joinery import PLAN


@pytest.fixture
def joinery(owner):
    return Built(PLAN, owner)


def sections(talk, kind):
    return [each for each in talk.page[0]["sections"] if each["kind"] == kind]


def labels(talk):
    [section] = sections(talk, "form")
    return [each["title"] + "*" * each["required"] for each in section["form"]["fields"]]


def reply(design):
    return design["messages"][-1]["text"]


def test_a_form_is_added_changed_and_removed_by_saying_so_without_a_model(bakery, joinery):
    design = bakery.say("Could you add an enquiry form asking for name, email and a message?")
    assert labels(bakery) == ["Name*", "Email*", "Message"]
    assert "a record of “Enquiry” in “Sales”" in reply(design)

    for phrase in (
        "also ask for their phone number",
        "make the phone number required",
        "rename the message field to Your project",
        "don't ask for their email",
        "move the phone field to the top",
        "the send button should say Ask away",
        "move the form to the top",
    ):
        assert bakery.say(phrase)["turn"]["model_calls"] == 0
    assert labels(bakery) == ["Phone*", "Name*", "Your project"]
    assert bakery.page[0]["sections"][0]["form"]["button"] == "Ask away"

    assert "no field “shoe size”" in reply(bakery.say("ask for their shoe size"))
    bakery.say("remove the form")
    assert sections(bakery, "form") == []
    bakery.say("undo")
    assert labels(bakery) == ["Phone*", "Name*", "Your project"]


def test_letting_people_book_finds_the_table_for_it(bakery, joinery):
    bakery.say("let people book online")

    [section] = sections(bakery, "form")
    assert (section["title"], section["form"]["table"]) == (
        "Book online",
        joinery["appointment"].id,
    )
    assert labels(bakery) == ["Name*", "Email*", "Starts"]


def test_a_first_phrase_and_an_idea_that_was_put_off_can_bring_a_form(blank, joinery):
    blank.say("A page for my workshop, with a contact form", "online booking can wait until later")
    assert (blank.scope["goal"], len(sections(blank, "form"))) == ("my workshop", 1)

    blank.say("add online booking", "yes")
    assert [each["title"] for each in sections(blank, "form")] == [
        "Send us a message",
        "Book online",
    ]
    blank.say("remove the booking form")
    assert [each["title"] for each in sections(blank, "form")] == ["Send us a message"]


def test_when_several_tables_fit_the_author_is_asked(bakery, joinery, owner):
    other = Built(plan(table("Enquiries", field("name"))) | {"template_name": "Weddings"}, owner)

    bakery.say("add a contact form")
    assert "“Enquiry in Sales” or “Enquiries in Weddings”" in bakery.scope["question"]
    assert sections(bakery, "form") == []

    bakery.say("the weddings one")
    assert sections(bakery, "form")[0]["form"]["table"] == other["enquiries"].id
    assert bakery.scope["question"] is None


def test_with_nothing_to_connect_to_the_reply_says_what_to_do(bakery, owner):
    before = bakery.page

    assert "no workspace yet" in reply(bakery.say("add a contact form"))
    assert "no published agent" in reply(bakery.say("add a chatbot"))
    Built(plan(table("Stock", field("name"))), owner)
    assert "add a form for the Stock table" in reply(bakery.say("let people book online"))
    assert bakery.page == before


def test_a_list_and_the_agent_come_and_go_by_saying_so(bakery, joinery, owner):
    agent = published(owner)

    bakery.say("show our price list from the services table", "hide the description column")
    bakery.say("put our chat assistant on the page")

    [section] = sections(bakery, "list")
    assert section["title"] == "Price list"
    assert [column["title"] for column in section["listing"]["columns"]] == ["Name", "Price"]
    assert bakery.page[0]["assistant"]["agent"] == str(agent.pk)
    bakery.say("remove the chat", "get rid of the price list")
    assert "assistant" not in bakery.page[0] and sections(bakery, "list") == []


def test_words_that_fit_no_field_table_or_agent_are_for_the_page(bakery, joinery, owner):
    published(owner)
    bakery.say("add an enquiry form", "A gift box is £12", "A loaf is £4")

    bakery.say("remove the gift box", "add a travel agent")

    assert "assistant" not in bakery.page[0] and "£12" not in bakery.html


def test_other_phrases_look_nothing_up(bakery, joinery):
    bakery.say("add an enquiry form", "show prices from the service table")

    with CaptureQueriesContext(connection) as queries:
        bakery.say("make it blue", "A loaf is £4", "change the headline to Ask for more")

    assert not [query for query in queries if "records_" in query["sql"]]


@pytest.mark.parametrize(
    "sentence",
    [
        "add a section about our sixth form",
        "mention that there is a consent form",
        "we teach yoga in its purest form",
        "people can book by phone",
        "let people know that we deliver",
        "let people book by phone",
        "add a price list",
        "add a section about our estate agent",
        "ask for Maria at the desk",
    ],
)
def test_a_remark_that_only_sounds_like_a_connection_is_left_alone(sentence):
    assert wishes.read(sentence, Content()) is None
