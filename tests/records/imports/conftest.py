import pytest

from tests.records import plans as p


@pytest.fixture
def crm(owner):
    """Two clients and one deal, with a rule, a formula and a roll-up."""
    client = p.table(
        "Client",
        p.field("name", required=True),
        p.field("email", "email"),
        p.field("city"),
        p.formula("owed", "sum({Deal.total})"),
    )
    deal = p.table(
        "Deal",
        p.field("title"),
        p.field("number", "serial_number"),
        p.field("stage", "select", options=["New", "Won"]),
        p.field("price", "currency"),
        p.formula("total", "{price} * 2"),
        p.field("note"),
    )
    links = [p.link("client", "Deal", "Client"), p.link("watchers", "Deal", "Client", "hasMany")]
    rules = [p.rule("Note a win", "Deal", p.becomes("stage", "Won"), p.sets("note", "Invoice"))]
    built = p.Built(p.plan(client, deal, links=links, rules=rules), owner)
    built.ada = built.add("client", name="Ada", email="ada@example.com", city="London")
    built.bo = built.add("client", name="Bo", email="bo@example.com", city="Oslo")
    built.add("deal", title="First", stage="New", price=5, client=built.ada.id)
    return built
