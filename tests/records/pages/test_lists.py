import re

import pytest

from builder.records import menu, workspaces
from builder.records.models import Workspace
from builder.records.views import grid, kanban, overview
from tests.records.pages.shop import LOOP, Shop, all_of, url_of, values_of


def test_the_address_holds_the_search_and_the_sort(shop, client, monkeypatch):
    monkeypatch.setattr(grid, "ROWS_AT_A_TIME", 2)
    for title in ("Tea b", "Coffee", "Tea c", "Tea a"):
        shop.order(title)
    asked = {"search": "tea", "sort": "-title"}

    first = client.get(shop.grid_url, asked).context["window"]
    second = client.get(f"{shop.grid_url}/rows", asked | {"after": first["next"]}).json()

    titles = [[row["title"] for row in window["rows"]] for window in (first, second)]
    assert titles == [["Tea c", "Tea b"], ["Tea a"]]
    assert (second["count"], second["next"]) == (3, "")


@pytest.mark.parametrize(
    "query",
    [
        {"sort": "gone"},
        {"search": "\0"},
        {"filter[customer]": "9" * 40},
        {"view": "x"},
        {"where": "{"},
        {"where": '{"conditions": [{"field": "gone"}]}'},
    ],
)
def test_a_mistyped_address_is_explained(shop, client, query):
    context = client.get(shop.grid_url, query).context

    assert context["problem"] if "problem" in context else context["refusal"].message


def test_money_and_times_are_shown_as_the_organisation_writes_them(shop, client, organisation):
    shop.order(currency="1250.5", datetime="2026-07-01T08:30:00Z")
    organisation.locale, organisation.currency = "de_DE", "EUR"
    organisation.time_zone = "Europe/Berlin"
    organisation.save()

    [row] = client.get(f"{shop.grid_url}/rows").json()["rows"]

    assert "1.250,50\xa0€" in row["cells"]["currency"]["html"]
    assert "01.07.2026 10:30" in row["cells"]["datetime"]["html"]


def test_a_kanban_counts_every_record_and_shows_more_on_request(shop, client, monkeypatch):
    monkeypatch.setattr(kanban, "CARDS_AT_A_TIME", 2)
    for stage in ("New", "New", "New", ""):
        shop.order(stage=stage)

    unset, new, *_ = client.get(shop.kanban_url).context["columns"]
    more = client.get(f"{shop.grid_url}/kanban/{shop.kanban.id}/0", {"limit": new.next_limit})

    assert (unset.name, unset.count, new.count, len(new.cards)) == ("No value", 1, 3, 2)
    assert more.text.count("data-record=") == 3
    assert "Show more" not in more.text


def test_a_move_fires_rules_which_the_rules_page_then_lists(shop, client):
    order = shop.order(stage="New")

    moved = client.post(shop.move_url, {"record": order.id, "option": "Sent"})

    assert moved.json()["option"] == "Sent"
    assert values_of(order)["checkbox"] is True
    page = client.get(f"{shop.url}/rules").text
    assert re.search("When .*Sent.* → ", page)
    assert url_of(order) in page


def test_a_loop_that_was_cut_is_reported(owner, client):
    shop = Shop(owner, LOOP)
    first, second = shop.order(stage="New"), shop.order(stage="New")

    [notice] = client.post(shop.move_url, {"record": first.id, "option": "Sent"}).json()["notices"]
    saved = client.post(url_of(second, "edit-record"), {"values.stage": "Sent"}, follow=True)

    assert notice in [str(message) for message in saved.context["messages"]]
    assert "Loop cut" in client.get(f"{shop.url}/rules").text


def test_one_click_removes_the_samples_and_nothing_else(shop, client):
    shop.add(shop.products, name="Mug")
    assert "2 sample records" in client.get(shop.grid_url).text

    page = client.post(f"{shop.url}/remove-samples", {"next": shop.grid_url}, follow=True)

    assert [product.title for product in all_of(shop.products)] == ["Mug"]
    assert "Remove samples" not in page.text


def test_a_workspace_can_be_renamed_and_deleted(shop, client):
    assert "Tea room" in client.post(f"{shop.url}/rename", {"name": "Tea room"}, follow=True).text

    page = client.post(f"{shop.url}/delete", follow=True)

    assert not Workspace.objects.exists()
    assert "No workspaces yet" in page.text


def test_another_app_can_add_to_the_workspace_menu(shop, client, monkeypatch):
    monkeypatch.setattr(menu, "_actions", {})
    menu.add_action("Do more", url_name="rules", icon="share")

    assert "Do more" in client.get(shop.url).text


def test_very_many_workspaces_are_listed_a_few_at_a_time(shop, client, owner, monkeypatch):
    monkeypatch.setattr(workspaces, "MAX_IN_SIDEBAR", 2)
    monkeypatch.setattr(overview, "PAGE_SIZE", 3)
    for name in ("Éclairs", "Buns", "Tarts"):
        Workspace.objects.create(organisation=owner.organisation, name=name, creation_key=name)

    def listed(**asked):
        folders = client.get("/workspaces", asked).context[0]["folders"]
        return [workspace.name for workspace, _ in folders]

    def in_sidebar(url):
        return re.findall(r'<summary class="nav-link">.*?"auto">(\w+)', client.get(url).text, re.S)

    assert in_sidebar("/") == ["Buns", "Tarts"]
    assert len(in_sidebar(shop.grid_url)) == 3
    assert (listed(), listed(page=2)) == (["Tarts", "Buns", "Éclairs"], ["Shop"])
    assert (listed(q="éCL"), listed(q="\0")) == (["Éclairs"], [])
