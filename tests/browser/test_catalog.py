"""Templates, as authors and super-admins meet them."""

import json

from playwright.sync_api import expect

from builder.records.build import add_to_workspace
from builder.records.plan import Plan
from tests.catalog.helpers import build, make_super_admin, share, share_and_publish, template_file
from tests.conversations.helpers import design_at_gate


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("main").get_by_role("link", name=name).first.click()


def test_a_shared_workspace_is_published_and_used_elsewhere(owner, outsider, open_page, check):
    workspace = build(owner)
    author = open_page(owner)
    author.goto(f"/workspaces/{workspace.pk}")
    author.get_by_label("Workspace menu").click()
    press(author, "Share as template", "link")
    expect(author.get_by_text("Ada Sample").first).to_be_visible()
    author.get_by_label("Name").fill("Airship trips")
    check(author, "catalog-share", both_widths=True)
    press(author, "Share for review")
    expect(author.get_by_text("Waiting for review")).to_be_visible()
    check(author, "catalog-pending", both_widths=True)

    reviewer = open_page(make_super_admin())
    reviewer.goto("/admin/")
    follow(reviewer, "Review queue (1)")
    follow(reviewer, "Airship trips")
    expect(reviewer.get_by_text("Note the landing")).to_be_visible()
    press(reviewer, "Publish")
    expect(reviewer.get_by_text("Published “Airship trips”.")).to_be_visible()

    stranger = open_page(outsider, phone=True)
    stranger.goto("/templates")
    stranger.get_by_label("Search templates").fill("airsh")
    expect(stranger.locator(".template-card")).to_have_count(1)
    check(stranger, "catalog-search", both_widths=True)
    follow(stranger, "Airship trips")
    check(stranger, "catalog-preview", both_widths=True)
    follow(stranger, "Use this template")
    check(stranger, "catalog-install", both_widths=True)
    press(stranger, "Install")
    follow(stranger, "Passenger")
    stranger.get_by_role("link", name="New record").first.click()
    stranger.get_by_label("Name", exact=True).fill("Grace Real")
    press(stranger, "Save")
    expect(stranger.get_by_role("heading", name="Grace Real")).to_be_visible()

    author.goto("/templates/shared")
    expect(author.get_by_text("1 install")).to_be_visible()
    check(author, "catalog-shared", both_widths=True)


def test_name_clashes_are_settled_before_installing(page, owner, check):
    workspace = build(owner)
    template = share_and_publish(workspace, owner, make_super_admin())
    page.goto(f"/templates/{template.slug}/install")
    page.get_by_label("Where should it go?").select_option(label="Zeppelin tours")
    page.get_by_label("Use my Passenger table").check()
    page.get_by_label("Name for the template’s Flight table").fill("Charter")
    check(page, "catalog-clashes", both_widths=True)
    press(page, "Install")
    expect(page.get_by_text("is installed")).to_be_visible()
    tables = workspace.tables.order_by("pk").values_list("name", flat=True)
    assert list(tables) == ["Passenger", "Flight", "Chore", "Charter", "Chore 2"]


def test_leaving_the_samples_out_shows_in_the_preview(page, owner):
    page.goto(f"/workspaces/{build(owner).pk}/share")
    page.get_by_label("Include the sample rows").uncheck()
    expect(page.get_by_text("Ada Sample")).to_have_count(0)
    press(page, "Share for review")
    expect(page.get_by_text("Waiting for review")).to_be_visible()


def test_a_file_is_imported_exported_and_withdrawn(page, check, tmp_path):
    def choose(**changes):
        (tmp_path / "z.json").write_text(json.dumps(template_file(**changes)))
        page.get_by_label("Template file").set_input_files(tmp_path / "z.json")
        press(page, "Import")

    page.goto("/templates")
    check(page, "catalog-gallery", both_widths=True)
    press(page, "Import", "link")
    choose(version=2)
    expect(page.get_by_text("made by a newer Sayso")).to_be_visible()
    check(page, "catalog-import", both_widths=True)
    choose()
    with page.expect_download() as download:
        follow(page, "Export as a file")
    assert json.loads(download.value.path().read_text())["name"] == "Zeppelin tours"
    press(page, "Withdraw")
    press(page.get_by_role("dialog"), "Withdraw")
    expect(page.get_by_text("No other organisation can see this version.")).to_be_visible()


def test_the_admins_own_pages_are_accessible(owner, open_page, check):
    admin, workspace = make_super_admin(), build(owner)
    share_and_publish(workspace, owner, admin)
    more = Plan.model_validate({"template_name": "More", "objects": [{"name": "Hangar"}]})
    add_to_workspace(workspace, more, actor=owner)
    second = share(workspace, owner)
    design_at_gate(owner, "share", {})
    page = open_page(admin)
    page.goto(f"/admin/catalog/template/{second.pk}/change/")
    expect(page.get_by_text("Added the table Hangar")).to_be_visible()
    check(page, "admin-review")
    press(page, "Engines", "link")
    check(page, "admin-engines")
