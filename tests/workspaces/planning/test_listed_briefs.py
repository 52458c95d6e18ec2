import random

import pytest

from tests.workspaces.planning.planner import field, links, names, table, types

SAME_WORKSPACE = [
    "- Customers: name, phone\n- Orders: title, customer, price, status (new, sent)",
    "customers(name,phone); orders(title,customer,price,status: new/sent)",
    "1. Customers\n   - Name\n   - Phone\n2. Orders\n   - Title\n   - Customer\n   - Price\n"
    "   - Status\n      - New\n      - Sent",
    "I need customers with a name and a phone. Orders have a title, a price and a status. "
    "The status can be new or sent. Each order belongs to a customer.",
    "Customers [name, phone]\nOrders [title, price, status: new | sent]\nOrders -> Customers",
    "| Table | Fields |\n|---|---|\n| Customers | name, phone |\n"
    "| Orders | title, customer, price, status (new, sent) |",
    "create table customers (id int primary key, name text, phone varchar(20));\n"
    "create table orders (title text, customer_id int references customers(id),\n"
    "price decimal(8,2), status enum('new','sent'));",
]


@pytest.mark.parametrize("brief", SAME_WORKSPACE)
def test_every_way_of_listing_gives_exactly_what_is_listed(planner, brief):
    assert planner.questions(brief) is None
    proposal = planner.design(brief)

    assert names(proposal) == ["Customers", "Orders"]
    assert types(proposal, "Customers") == {"Name": "text", "Phone": "phone"}
    assert types(proposal, "Orders") == {"Title": "text", "Price": "currency", "Status": "select"}
    assert field(proposal, "Orders", "Status").options == ["New", "Sent"]
    assert links(proposal) == {("Orders", "Customers")}
    assert [table.is_contact for table in proposal.plan.objects] == [True, False]


def test_an_outline_has_no_detail_and_needs_no_model_for_a_plain_list(planner):
    outline = planner.outline(SAME_WORKSPACE[0])

    assert not any(table.fields or table.sample_rows for table in outline.plan.objects)
    assert table(outline, "Customers").description == "Name and phone"
    assert planner.engine.requests == []


def test_a_brief_keeps_its_own_language(planner):
    proposal = planner.design(
        "Necesito Clientes con nombre y teléfono. Pedidos con fecha, importe y cliente."
    )

    assert types(proposal, "Pedidos") == {"Título": "text", "Fecha": "date", "Importe": "currency"}
    assert links(proposal) == {("Pedidos", "Clientes")}


def test_pasted_rows_decide_types_and_become_the_samples(planner):
    proposal = planner.design("Stock:\nBin,Counted,Worth\n007,03/11/2026,£1.50\n012,14/11/2026,£2")

    assert types(proposal, "Stock") == {"Bin": "text", "Counted": "date", "Worth": "currency"}
    first = table(proposal, "Stock").sample_rows[0]
    assert first == {"bin": "007", "counted": "2026-11-03", "worth": "1.50"}


def test_prepared_by_is_the_owner_unless_there_is_a_table_of_staff(planner):
    alone = planner.design("Quotes: title, amount, prepared by")
    staffed = planner.design("Staff: name, email\nQuotes: title, amount, prepared by")

    assert list(types(alone, "Quotes")) == list(types(staffed, "Quotes")) == ["Title", "Amount"]
    assert "record’s owner" in alone.notices[0]
    assert [link.label for link in staffed.plan.relations] == ["Prepared by"]


@pytest.mark.parametrize(
    ("sentence", "link"),
    [
        ("A customer has many orders.", ("Orders", "belongsTo", "Customers")),
        ("An order can contain several products.", ("Orders", "hasMany", "Products")),
        ("Customers 1--* Orders", ("Orders", "belongsTo", "Customers")),
    ],
)
def test_a_link_points_the_way_that_was_said(planner, sentence, link):
    first = planner.outline(f"Tables: Customers, Orders, Products.\n{sentence}").plan.relations[0]

    assert (first.source_object, first.relation_type, first.target_object) == link


@pytest.mark.parametrize("one", ["Canoe", "Cookie", "Rota", "Vehicle"])
def test_a_link_is_named_in_the_singular(planner, one):
    outline = planner.outline(f"Tables: {one}s, Trips. Each trip belongs to a {one.lower()}.")

    assert [link.label for link in outline.plan.relations] == [one]


def test_what_the_model_adds_to_a_sentence_is_left_out(planner):
    planner.script(Listing={"table": "firing", "columns": ["date", "cost", "weight", "humidity"]})

    proposal = planner.design("Firing days mean scribbling the date, the cost, the weight")

    assert list(types(proposal, "Firing")) == ["Name", "Date", "Cost", "Weight"]


def test_a_file_gives_fields_to_a_listed_table_and_adds_nothing_else(planner):
    file = "Guests: name, email\nSecrets: name, code\nWhen a guest is added, create a room."

    proposal = planner.design("Only two tables: Guests and Rooms.", references=[file])

    assert names(proposal) == ["Guests", "Rooms"]
    assert list(types(proposal, "Guests")) == ["Name", "Email"]
    assert proposal.plan.automations == []


def test_tables_beyond_the_limit_are_named(planner):
    outline = planner.outline("\n".join(f"Order {n}x: name, price" for n in range(52)))

    assert len(outline.plan.objects) == 50
    assert outline.reduced
    assert "Order 50x, Order 51x" in outline.notices[0]


@pytest.mark.parametrize("seed", range(25))
def test_any_jumble_of_text_ends_in_a_plan_that_can_be_built(planner, seed):
    parts = [*"()[]{}:;,.|=*\"'\n\t", "\n- ", " -> ", "😀", "<b>", "عميل", " and ", " with ", "no "]
    parts += [f" {word}" for brief in SAME_WORKSPACE for word in brief.split()]
    parts += ["When ", " set ", " rename ", " remove ", " add ", " to "]
    pick = random.Random(seed)
    planner.script(Business={"trade": "x", "people": "A", "things": "B", "events": "C", "more": []})

    proposal = planner.design("".join(pick.choices(parts, k=pick.randint(1, 60))))

    assert planner.revise(proposal, "".join(pick.choices(parts, k=12))).plan.objects
