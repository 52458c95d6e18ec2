"""What a tool on a table reads and writes, and for whom."""

import pytest

from builder.agents.runtime import conversations
from builder.agents.runtime.models import Conversation
from builder.agents.shapes.tables import ToolColumn
from studio.errors import Invalid
from tests.agents.tables.shop import ANA, BEN, agent_with, call


@pytest.fixture
def booked(shop):
    ana = shop.add("customers", name="Ana", email="Ana@Example.com")
    ben = shop.add("customers", name="Ben", email=BEN)
    nobody = shop.add("customers", name="Walk-in")
    return [
        shop.add("bookings", title=title, status="Booked", margin="9", customer=who and who.id).id
        for title, who in (("Brakes", ana), ("Gears", ben), ("Chain", nobody), ("Bell", None))
    ]


def test_inputs_follow_the_fields(shop):
    tool = shop.tool("enquiries", "create", owner="email", write="name email topic budget")

    assert [(p.name, p.type, p.required, p.options) for p in tool.parameters] == [
        ("name", "text", True, []),
        ("email", "email", True, []),
        ("topic", "choice", False, ["Repair", "Hire"]),
        ("budget", "number", False, []),
    ]
    assert (tool.changes_something, tool.requires_verification) == (True, False)


def test_a_new_record_starts_on_the_board_and_sets_off_rules(shop):
    result = call(shop.enquiring(), name="Ana", email=ANA, message="It squeaks").result

    assert (result["ok"], result["external_changes"]) == (True, True)
    assert shop.rows("enquiries", "name", "message", "status") == [("Ana", "It squeaks", "New")]
    assert len(shop.rows("tasks")) == 1


def test_a_value_that_the_table_refuses_is_asked_for_again(shop):
    tool = shop.tool("enquiries", "create", write="name budget")

    refused = call(tool, name="Ana", budget="1.123456")

    assert (refused.reason, refused.result["argument"]) == ("arguments", "budget")
    assert "decimal places" in refused.result["error"]
    assert shop.rows("enquiries") == []


def test_a_customer_finds_only_their_own_records_and_only_the_chosen_fields(shop, booked):
    tool = shop.tool("bookings", "find", owner="customer", match="#", show="title status")
    found = [call(tool, subject=ANA, record_number=str(id)).result for id in [*booked, 999]]

    assert found[0]["message"] == "Title: Brakes. Status: Booked."
    assert "margin" not in found[0]
    assert found[1]["ok"] is False
    assert found[1] == found[2] == found[3] == found[4]


@pytest.mark.parametrize("subject", ["", " ", "na@example.com", "ána@example.com", "%", "cust_1"])
def test_a_blank_or_a_near_miss_is_nobody(shop, booked, subject):
    tool = shop.tool("bookings", "find", owner="customer", show="title")

    assert not call(tool, subject=subject).succeeded


def test_an_id_from_a_signed_token_must_match_exactly(shop):
    shop.add("customers", name="Ana", provider_id="Cust_1")
    tool = shop.tool("customers", "find", owner="provider_id", show="name")

    assert [call(tool, subject=s).succeeded for s in ("Cust_1", "cust_1")] == [True, False]


def test_a_customer_changes_only_their_own_record(shop, booked):
    tool = shop.tool("bookings", "update", owner="customer", match="#", write="starts")
    moved = {"starts": "2026-04-01", "time": "10:00"}

    done = [call(tool, subject=ANA, record_number=str(id), **moved).succeeded for id in booked]

    assert done == [True, False, False, False]
    assert [bool(starts) for (starts,) in shop.rows("bookings", "starts")] == done


def test_nothing_changes_when_several_records_match(shop):
    for _ in range(2):
        shop.add("enquiries", name="Ana", email=ANA)
    tool = shop.tool("enquiries", "update", owner="email", fixed={"status": "Answered"})

    assert "More than one" in call(tool, subject=ANA).result["message"]
    assert shop.rows("enquiries", "status") == [(None,), (None,)]


def test_a_verified_customers_record_is_theirs_whatever_address_they_give(shop):
    result = call(shop.enquiring(), subject=ANA, name="Ana", email=BEN).result

    assert shop.rows("enquiries", "email") == [(ANA,)]
    assert ANA in result["message"]


def test_a_known_contact_is_linked_and_left_alone_and_a_new_one_is_made(shop):
    ana = shop.add("customers", name="Ana", email=ANA)
    service = shop.add("services", service="Tune-up")
    tool = shop.tool("bookings", "create", owner="customer", contact="name email", write="service")

    call(tool, name="Not Ana", email=ANA.upper(), service="tune-up")
    call(tool, name="Ben", email=BEN)
    refused = call(tool, name="Cy", email="cy@example.com", service="Welding")

    assert shop.rows("customers", "name") == [("Ana",), ("Ben",)]
    assert shop.rows("bookings", "customer", "service") == [
        (ana.id, service.id),
        (ana.id + 1, None),
    ]
    assert refused.result["argument"] == "service"


def test_a_public_list_is_bounded_and_keeps_sample_rows_from_customers(shop):
    for number in range(7):
        shop.add("services", service=f"Tune-up {number}", price="60", cost="11")
    tool = shop.tool("services", "find", whose="public", match="service", show="service price")

    message = call(tool, service="tune ups").result["message"]

    assert message.startswith("I found 7.")
    assert (message.count("60.00"), "11" in message) == (5, False)
    assert [call(tool, service="respray", live=live).succeeded for live in (True, False)] == [0, 1]


@pytest.mark.parametrize(
    ("table", "action", "chosen", "why"),
    [
        ("enquiries", "find", {"whose": "public", "show": "status"}, "personal"),
        ("bookings", "find", {"whose": "public", "show": "status"}, "personal"),
        ("enquiries", "find", {"show": "status"}, "whose a record is"),
        ("services", "update", {"whose": "public", "write": "price"}, "only find"),
        ("enquiries", "update", {"owner": "email", "write": "email"}, "says whose"),
        ("enquiries", "update", {"owner": "email", "fixed": {"email": BEN}}, "says whose"),
        ("bookings", "update", {"owner": "customer", "write": "customer"}, "says whose"),
        ("bookings", "create", {"write": "customer"}, "personal records"),
        ("bookings", "create", {"write": "title", "show": "customer"}, "not verified"),
        ("enquiries", "find", {"owner": "budget", "show": "name"}, "email or text"),
    ],
)
def test_a_choice_that_would_expose_or_move_records_is_refused(shop, table, action, chosen, why):
    with pytest.raises(Invalid, match=why):
        shop.tool(table, action, **chosen)


def test_the_guards_hold_at_the_call_even_if_the_tool_was_never_checked(shop, booked):
    tool = shop.tool("bookings", "find", owner="customer", show="title")
    tool.requires_verification = False
    everyone = shop.tool("bookings", "find", whose="all", show="title")
    stray = shop.enquiring()
    stray.connection.show = [ToolColumn(field=shop.id("services.cost"))]

    assert call(tool).status == "failed"
    assert call(everyone, subject=ANA).status == "failed"
    assert call(everyone, unattended=True).result["count"] == "4"
    assert call(stray, name="Ana", email=ANA).status == "failed"


def test_a_try_out_writes_nothing_and_still_remembers(shop):
    trying = {"subject": "test-customer", "live": False, "memory": {}}
    book = shop.tool("bookings", "create", owner="customer", write="title", show="#")
    own = {"owner": "customer", "match": "#"}
    cancel = shop.tool("bookings", "update", fixed={"status": "Cancelled"}, **own)

    made = call(book, title="Brakes", **trying).result
    shop.add("bookings", title="Someone's real one")
    call(cancel, record_number=made["record_number"], **trying)
    look = shop.tool("bookings", "find", show="# title status", **own)
    found = call(look, record_number=made["record_number"], **trying).result

    assert "nothing was really saved" in made["message"]
    assert (found["title"], found["status"]) == ("Brakes", "Cancelled")
    assert found["record_number"] == made["record_number"]
    assert (shop.rows("bookings", "status"), shop.rows("customers")) == ([(None,)], [])


def test_a_reply_that_is_made_again_saves_no_second_record(shop, agent_of, owner, model):
    talk = conversations.start_try_out(
        agent_of(agent_with(shop.enquiring())), actor=owner, live=True
    )
    conversations.send(talk, f"Take an enquiry: my bell is loose. I am Ana Lee, {ANA}", wait=True)
    asked, lines = talk.stored_state, talk.lines.count()

    for _ in range(2):  # As if the first reply had been lost after the record was saved.
        Conversation.objects.filter(pk=talk.pk).update(stored_state=asked)
        talk.lines.filter(pk__in=[line.pk for line in talk.lines.all()[lines:]]).delete()
        conversations.send(talk, "Yes.", wait=True)

    assert shop.rows("enquiries", "name") == [("Ana Lee",)]
    assert "already" in talk.lines.last().text
