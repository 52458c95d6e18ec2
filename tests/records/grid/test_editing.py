import re

import pytest

from builder.records import bulk, history, reading, saved_views, writing
from builder.records.conflicts import EditConflict
from builder.records.querying import Query
from builder.records.signals import records_changed
from studio.errors import TooLarge
from tests.records.grid.asking import condition, every, send
from tests.records.pages.shop import all_of, url_of, values_of


def test_two_edits_of_one_cell_conflict_and_of_two_cells_both_survive(shop, owner, editor):
    order = shop.order(stage="New", number=1)
    seen = {"stage": "New", "number": "1"}

    def edit(actor, **values):
        writing.update_record(shop.orders, order.id, values, actor=actor, expected=seen)

    edit(editor, stage="Lost")
    edit(owner, number=2)
    edit(owner, stage="Lost")  # They agree.
    with pytest.raises(EditConflict, match=r"editor@.* to “Lost” meanwhile; yours is “Packed”"):
        edit(owner, stage="Packed", rating=5)

    assert [values_of(order)[slug] for slug in ("stage", "number", "rating")] == ["Lost", 2, None]


def test_a_form_shows_both_values_and_saves_the_second_time(shop, client, editor):
    order = shop.order(long_text="Call")
    url = url_of(order, "edit-record")

    def submit(page):
        shown = dict(re.findall(r'name="(shown\.long_text)" value="(\w+)"', page.text))
        return client.post(url, shown | {"values.long_text": "Write"})

    opened = client.get(url)
    writing.update_record(shop.orders, order.id, {"long_text": "Visit"}, actor=editor)
    refused = submit(opened)

    assert refused.status_code == 409
    assert "changed this to “Visit”" in refused.text
    assert ">Write</textarea>" in refused.text
    assert submit(refused).status_code == 303
    assert values_of(order)["long_text"] == "Write"


def test_a_card_that_a_colleague_has_moved_is_not_moved_again_unseen(shop, client):
    order = shop.order(stage="Lost")

    moved = client.post(shop.move_url, {"record": order.id, "option": "Sent", "from": "New"})

    assert (moved.status_code, values_of(order)["stage"]) == (409, "Lost")


def test_a_bulk_edit_fires_rules_for_every_row_and_is_announced_once(
    crm, owner, django_capture_on_commit_callbacks
):
    deals, heard = crm["deal"], []
    bulk.save_rows(deals, [bulk.Edit(None, {"stage": "New"})] * 120, actor=owner)

    def listener(event, record_ids, **rest):
        heard.append((event, len(record_ids)))

    records_changed.connect(listener)
    with django_capture_on_commit_callbacks(execute=True):
        new = Query(deals, every(condition("stage", "is", "New")))
        saved = bulk.update_many(deals, new, {"stage": "Won"}, actor=owner)

    assert (len(saved.ids), saved.notices) == (120, [])
    assert reading.count(Query(crm["task"])) == 120
    assert reading.count(Query(deals, filters={"note": "Send the invoice"})) == 120
    assert heard == [("updated", 120), ("created", 120)]


def test_past_the_cap_nothing_is_changed(shop, owner, monkeypatch):
    monkeypatch.setattr(bulk, "MAX_RECORDS", 1)

    with pytest.raises(TooLarge, match="2 records, and at most 1"):
        bulk.delete_many(shop.products, Query(shop.products), actor=owner)


def test_all_that_match_is_refused_if_they_are_no_longer_the_same_number(shop, client):
    url = f"{shop.url}/tables/product/rows/trash"

    assert send(client, url, count=1).status_code == 409
    assert send(client, f"{url}?search=tea", count=1).json()["count"] == 1
    assert [product.title for product in all_of(shop.products)] == ["Kettle"]


@pytest.mark.parametrize("locale", ["en_US", "de_DE", "ar_EG"])
def test_pasting_what_was_copied_gives_the_same_values(shop, client, organisation, locale):
    organisation.locale, organisation.time_zone = locale, "Asia/Kolkata"
    organisation.save()
    mug = shop.add(shop.products, name="Mug, large")
    values = {f.slug: f.kind.sample for f in shop.orders.fields if not f.read_only}
    values |= {"file": None, "multi_select": ["Gift", "Fragile, very"], "extras": [1, mug.id]}
    values |= {"customer": shop.add(shop.customers, name="Smith, Zoë").id, "number": "-1234.567"}
    first = shop.add(shop.orders, **values)
    [row] = client.get(f"{shop.grid_url}/rows").json()["rows"]
    texts = {slug: cell["text"] for slug, cell in row["cells"].items() if slug in values}

    assert send(client, f"{shop.grid_url}/rows/save", rows=[{"typed": texts}]).json()["added"] == 1

    assert all_of(shop.orders)[1].values == first.values | {"serial_number": 2}


def test_a_paste_reads_the_organisations_spelling_and_is_all_or_nothing(shop, client, organisation):
    organisation.locale = "de_DE"
    organisation.save()
    shop.add(shop.products, name="teapot")
    url = f"{shop.grid_url}/rows/save"
    good = {"typed": {"title": "a", "currency": "1.200,50 €", "date": "03.04.2026"}}
    bad = {"typed": {"title": "b", "number": "many", "extras": "TEAPOT", "customer": "Nobody"}}

    refused = send(client, url, rows=[good, bad]).json()
    assert [(p["row"], p["message"][:26]) for p in refused["details"]] == [
        (1, "“many” is not a number, su"),
        (1, "“Product” has 2 records na"),
        (1, "“Customer” has no record n"),
    ]
    assert "Row 2, Title" in send(client, url, rows=[good, {"typed": {}}]).json()["message"]
    assert all_of(shop.orders) == []

    [row] = send(client, url, rows=[good]).json()["rows"]
    assert [row["cells"][slug]["text"] for slug in ("currency", "date")] == [
        "1200,50",
        "2026-04-03",
    ]


def test_a_paste_runs_on_over_rows_that_are_not_loaded_and_then_adds_rows(shop, client):
    url = f"{shop.url}/tables/product/rows"
    first = client.get(url, {"limit": 1, "sort": "name"}).json()
    rows = [{"typed": {"name": name}} for name in "abc"]
    rows[0]["id"] = first["rows"][0]["id"]

    send(client, f"{url}/save?sort=name", rows=rows, after=first["next"])

    assert [product.title for product in all_of(shop.products)] == ["b", "a", "c"]


def test_an_earlier_value_comes_back_from_the_history(shop, client, owner):
    order = shop.order(stage="New", number=1)
    writing.update_record(shop.orders, order.id, {"stage": "Lost", "number": 2}, actor=owner)
    change = history.changes_to(order).first()

    client.post(url_of(order, "restore-value"), {"change": change.pk, "field": "stage"})

    assert (values_of(order)["stage"], values_of(order)["number"]) == ("New", 2)
    assert history.changes_to(order).count() == 3


def test_a_calendar_counts_a_busy_day_and_a_move_keeps_the_time(shop, client, organisation, owner):
    organisation.time_zone = "Europe/Berlin"
    organisation.save()
    sent = {"type": "calendar", "group_by": "datetime"}
    view = saved_views.create_view(shop.orders, sent, actor=owner)
    order, *_ = [shop.order(datetime="2026-03-27T23:30Z") for _ in range(8)]
    shop.order()

    page = client.get(shop.grid_url, {"view": view.id, "month": "2026-03"}).context
    [day] = [day for day in page["days"] if day["entries"]]
    assert (str(day["date"]), len(day["entries"]), day["more"]) == ("2026-03-28", 6, 2)
    assert client.get(day["all_url"]).context["window"]["count"] == 8
    assert page["undated"] == 1

    move = {"record": order.id, "day": "2026-03-30", "expected": day["entries"][0]["value"]}
    url = f"{shop.grid_url}/calendar/{view.id}/move"
    assert send(client, url, **move).json()["value"] == "2026-03-29T22:30:00Z"  # Summer time.
    assert send(client, url, **move | {"day": "2026-03-31"}).status_code == 409
