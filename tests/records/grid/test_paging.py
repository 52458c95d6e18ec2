import random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from builder.records import bulk, indexing, reading, saved_views, saving, sql, storage
from builder.records.models import AskedIndex, StoredTable
from builder.records.querying import Query
from builder.records.views.places import table_url
from studio.errors import Invalid
from tests.records.grid.asking import condition, every, titles
from tests.records.pages.shop import STAGES, url_of
from tests.services import wait_for

CHOICES = {
    "stage": STAGES,
    "currency": ["-1", "0.5", "7"],
    "long_text": ["a", "B", "c"],
    "date": ["2026-01-01", "2026-01-02"],
    "datetime": ["2026-01-01T09:00:00Z", "2026-01-01T09:00:00.5Z"],
    "smart_catalog": [2, 1],  # Kettle, Teapot
    "checkbox": [False, True],
}


def test_cursors_give_every_record_once_and_in_order(shop, owner):
    dice = random.Random(7)
    rows = [
        {slug: dice.choice([*values, None]) for slug, values in CHOICES.items()} for _ in range(40)
    ]
    for row in rows:
        row["checkbox"] = bool(row["checkbox"]) or row["stage"] == "Sent"  # As the rule has it.
    bulk.save_rows(shop.orders, [bulk.Edit(None, {"title": "x", **r}) for r in rows], actor=owner)

    for _ in range(25):
        keys = [(dice.choice(["", "-"]), s) for s in dice.sample(list(CHOICES), dice.randrange(4))]

        def place(id, keys=keys):
            values = [(sign, CHOICES[slug], rows[id - 1][slug]) for sign, slug in keys]
            return [9 if v is None else int(f"{sign}{of.index(v)}") for sign, of, v in values], id

        query = Query(shop.orders, sort=",".join(sign + slug for sign, slug in keys))
        pages = [reading.find(query, limit=7)]
        while pages[-1].next:
            pages.append(reading.find(query, limit=7, after=pages[-1].next))
        wanted = sorted(range(1, 41), key=place)
        assert [record.id for page in pages for record in page.records] == wanted, keys
        assert [record.id for record in reading.find(query, offset=33).records] == wanted[33:]
    assert [record.id for batch in reading.batches(query, 16) for record in batch] == wanted


def test_a_cursor_is_refused_for_another_order(shop):
    cursor = reading.find(Query(shop.products), limit=1).next

    for sort, after in (("name", cursor), ("", "nonsense"), ("", "é.\ud800")):
        with pytest.raises(Invalid, match="out of date"):
            reading.find(Query(shop.products, sort=sort), after=after)


def test_rows_of_an_unfinished_import_are_in_no_read(crm, owner):
    sql.run(f"UPDATE {crm['client'].sql_name} SET import_id = 5 WHERE id = 1")
    StoredTable.objects.filter(pk=crm["client"].id).update(hidden_imports=[5])
    saving.new_version(crm.workspace)
    clients = crm["client"]

    assert (titles(clients), reading.count(Query(clients))) == (["Grace"], 1)
    assert reading.search_titles(clients, "ada") == storage.by_id(clients, [1]) == []
    assert titles(crm["deal"], search="ada") == []
    with pytest.raises(Invalid, match="no record"):
        crm.add("deal", client=1)


def test_a_page_takes_as_many_queries_for_three_hundred_rows_as_for_three(shop, client, api, owner):
    calendar = saved_views.create_view(shop.orders, {"type": "calendar"}, actor=owner)
    customer = shop.add(shop.customers, name="Ada")
    urls = [shop.grid_url, f"{shop.grid_url}/rows?limit=300", shop.kanban_url, url_of(customer)]
    urls += [table_url(shop.orders, view=calendar.id, month="2026-03")]
    api_url = f"/api/v1{shop.url}/objects/order/records?limit=300&sort=stage"
    values = {"title": "x", "stage": "New", "customer": 1, "extras": [1], "date": "2026-03-14"}

    def queries_after_adding(count):
        bulk.save_rows(shop.orders, [bulk.Edit(None, values)] * count, actor=owner)
        with CaptureQueriesContext(connection) as queries:
            answers = [*map(client.get, urls), api.get(api_url)]
        assert {answer.status_code for answer in answers} == {200}
        return len(queries)

    assert queries_after_adding(3) == queries_after_adding(297)


@pytest.fixture
def indexed(shop, monkeypatch):
    """Asks the orders a question, as if they were many, and gives their indexes."""
    monkeypatch.setattr(indexing, "LARGE_TABLE", 1)
    monkeypatch.setattr(indexing, "enqueue", lambda task, *args, on: task(*args))
    shop.order(stage="New", long_text="a")

    def ask(where=None, **more):
        reading.find(Query(shop.orders, where, **more))
        with connection.cursor() as cursor:
            names = connection.introspection.get_constraints(cursor, shop.orders.sql_name)
        assert {n for n in names if "asked" in n} == {i.sql_name for i in AskedIndex.objects.all()}
        return AskedIndex.objects.count()

    return ask


def test_a_large_table_is_indexed_once_for_what_is_asked(shop, indexed):
    assert indexed(filters={"stage": "New"}, sort="-currency") == 1
    assert indexed(every(condition("stage", "is", "Lost")), sort="-currency") == 1
    assert indexed(filters={"long_text": "a"}, sort="long_text,title") == 2

    noise = random.Random(1).randbytes(20_000).hex()
    assert shop.order(noise[:2_000], long_text=noise)  # Too long for an index entry, if whole.
    indexing.forget(shop.orders)
    assert indexed(sort="stage") == 1


def test_indexes_are_bounded_and_an_unused_one_makes_way(indexed, monkeypatch):
    monkeypatch.setattr(indexing, "MAX_INDEXES", 2)
    assert [indexed(sort=slug) for slug in ("date", "number", "email")] == [1, 2, 2]
    first, second = AskedIndex.objects.order_by("pk")

    AskedIndex.objects.filter(pk=first.pk).update(asked_at="2020-01-01T00:00Z")

    assert indexed(sort="phone") == 2
    assert first not in AskedIndex.objects.all()
    assert second in AskedIndex.objects.all()


@pytest.mark.django_db(transaction=True)
def test_a_remembered_count_follows_every_write(crm, monkeypatch):
    monkeypatch.setattr(indexing, "LARGE_TABLE", 1)
    monkeypatch.setattr(indexing, "notice", lambda query: None)
    query = Query(crm["deal"], search="ada")
    assert reading.count(query) == 1

    with CaptureQueriesContext(connection) as queries:
        assert reading.count(query) == 1
    assert not any("COUNT" in each["sql"] for each in queries)

    crm.edit(crm.all("client")[0], name="Bo")
    assert reading.count(query) == 0


@pytest.mark.django_db(transaction=True)
def test_the_index_is_built_in_the_background(crm, api, monkeypatch):
    monkeypatch.setattr(indexing, "LARGE_TABLE", 1)

    api.get(crm.url("deal"), {"filter[stage]": "Won", "sort": "-price"})

    assert wait_for(AskedIndex.objects.count, "the index") == 1
