from django.test import Client

from tests.records.pages.shop import url_of, values_of


def routes(shop, order):
    """What anyone in the organisation may read, the forms, and the changes."""
    reads = [shop.url, f"{shop.url}/rules", shop.grid_url, shop.kanban_url, url_of(order)]
    reads += [f"{shop.grid_url}/suggestions", f"{shop.grid_url}/kanban/{shop.kanban.id}/0"]
    reads += [f"{shop.grid_url}/{part}" for part in ("rows", "totals", "structure.json")]
    reads += [f"{shop.url}/{part}" for part in ("search", "state", "trash/records")]
    forms = [shop.new_url, url_of(order, "edit-record")]
    changes = [f"{shop.url}/{action}" for action in ("rename", "delete", "remove-samples")]
    changes += [f"{shop.url}/trash/records/{action}" for action in ("restore", "purge")]
    changes += [url_of(order, name) for name in ("erase-record", "restore-value")]
    view = f"views/{shop.kanban.id}"
    parts = ["rows/save", "rows/change", "rows/trash", "files", "views", view, f"{view}/remove"]
    changes += [f"{shop.grid_url}/{part}" for part in (*parts, f"calendar/{shop.kanban.id}/move")]
    return reads, forms, [*changes, *forms, shop.move_url, url_of(order, "delete-record")]


def attempt(order):
    return {"name": "Mine", "values.title": "Mine", "record": order.id, "option": "Lost"}


def test_an_outsider_finds_nothing(shop, outsider, client_as):
    order, client = shop.order(), client_as(outsider)
    reads, forms, changes = routes(shop, order)

    assert {client.get(url).status_code for url in reads + forms} == {404}
    assert {client.post(url, attempt(order)).status_code for url in changes} == {404}
    assert "Shop" not in client.get("/workspaces").text
    assert values_of(order) == order.values


def test_a_visitor_is_sent_to_sign_in(shop):
    reads, forms, _ = routes(shop, shop.order())

    assert all(Client().get(url).url.startswith("/sign-in?") for url in reads + forms)


def test_a_viewer_sees_no_editing_controls_and_is_refused(shop, viewer, client_as):
    order, client = shop.order(stage="New"), client_as(viewer)
    reads, forms, changes = routes(shop, order)

    for url in reads:
        page = client.get(url)
        assert page.status_code == 200
        for control in ("/new", "/edit", "/delete", "/rename", "Remove samples", "Move First"):
            assert control not in page.text, url
    assert {client.get(url).status_code for url in forms} == {403}
    assert {client.post(url, attempt(order)).status_code for url in changes} == {403}
    assert values_of(order) == order.values


def test_markup_in_a_value_stays_text_on_every_page(shop, client):
    text = '"><b>مرحبا 🦷</b>'
    order = shop.order(text, long_text=text, customer=shop.add(shop.customers, name=text).id)
    client.post(f"{shop.url}/rename", {"name": text})

    pages = [shop.url, shop.kanban_url, url_of(order), f"{url_of(order)}/edit"]
    [row] = client.get(f"{shop.grid_url}/rows").json()["rows"]
    cells = [row["cells"][slug]["html"] for slug in ("title", "long_text", "customer")]
    found = client.get(f"{shop.url}/search", {"search": "مرحبا"}).text

    assert "<b>" not in client.get(shop.grid_url).text
    for page in [*(client.get(url).text for url in pages), *cells, found]:
        assert "<b>" not in page
        assert "&lt;b&gt;مرحبا 🦷" in page


def test_saving_never_leads_to_another_site(shop, client):
    saved = client.post(f"{shop.new_url}?next=//example.com/", {"values.title": "Mine"})

    assert saved["Location"].startswith(shop.grid_url)
