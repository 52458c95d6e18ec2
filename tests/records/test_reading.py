import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from builder.records import display, reading
from tests.records.plans import Built, sales


@pytest.fixture
def crm(owner):
    return Built(sales(), owner)


@pytest.mark.parametrize(
    ("search", "title"),
    [
        ("ünïcode", "ÜNÏCODE"),
        ("jose", "José"),
        ("STRASSE", "Straße"),
        ("иван", "ИВАН"),
        ("محمد", "مُحَمَّد"),
        ("%", "50% off"),
        ("_", "a_b"),
        ("smith anna", "Anna Smith"),
    ],
)
def test_search_ignores_case_and_accents_and_has_no_wildcards(crm, search, title):
    crm.add("task", title="Something else")
    crm.add("task", title=title)

    assert crm.titles("task", search=search) == [title]
    assert [link.title for link in reading.search_titles(crm["task"], search)] == [title]


def test_search_follows_edits_phone_digits_and_linked_titles(crm):
    crm.edit(crm.all("client")[1], name="Hopper", whatsapp_number="+1 (202) 555-0143")

    assert crm.titles("client", search="grace") == []
    assert crm.titles("client", search="2025550143") == ["Hopper"]
    assert crm.titles("deal", search="hopper ada") == ["First"]


def test_choices_sort_in_option_order_with_empty_last(crm):
    for stage in (None, "Lost", "New"):
        crm.add("deal", stage=stage)

    def stages(sort):
        return [record.values["stage"] for record in crm.all("deal", sort=sort)]

    assert stages("stage") == ["New", "Won", "Lost", None]
    assert stages("-stage") == ["Lost", "Won", "New", None]


def test_text_and_links_sort_without_regard_to_case(crm):
    crm.add("deal", title="apple", note="b", client=crm.add("client", name="zed").id)
    crm.add("deal", title="Zoo", note="C", client=crm.add("client", name="aaron").id)

    assert crm.titles("deal", sort="title") == ["apple", "First", "Zoo"]
    assert crm.titles("deal", sort="note,title") == ["apple", "Zoo", "First"]
    assert crm.titles("deal", sort="client") == ["Zoo", "First", "apple"]


def test_related_records_come_from_both_directions(crm):
    crm.add("task", title="Call", deal=1)

    def related(record):
        return [
            (each.field.name, each.incoming, [r.title for r in each.page.records])
            for each in reading.related_records(record)
        ]

    assert related(crm.all("deal")[0]) == [
        ("watchers", False, ["Ada", "Grace"]),
        ("deal", True, ["Call"]),
    ]
    assert related(crm.all("client")[1]) == [("client", True, []), ("watchers", True, ["First"])]


def test_a_page_takes_as_many_queries_for_thirty_rows_as_for_three(crm, owner):
    for number in range(30):
        client = crm.add("client", name=f"Client {number}")
        crm.add("deal", client=client.id, watchers=[1, client.id])
    deals = crm["deal"]

    for limit in (3, 30):
        with CaptureQueriesContext(connection) as queries:
            rows = display.rows(reading.list_records(deals, limit=limit).records, actor=owner)
        assert (len(rows), len(queries)) == (limit, 7)
    assert rows[-1].cell("watchers").text == "Ada, Client 28"
