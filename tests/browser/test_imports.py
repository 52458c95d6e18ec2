"""From a spreadsheet to a workspace, and back out."""

from playwright.sync_api import expect

CLIENTS = """Name,Email,Stage,Joined,Owed,Visits
Ann Lee,ann@example.com,Lead,01/02/2024,"$1,200.50",3
Bo Berg,bo@example.com,Client,03/04/2024,(300),TBD
Cy Diaz,cy@example.com,Lead,05/06/2024,$0.00,12
"""
JOBS = "Job,Client\nRoof,Ann Lee\nFence,Bo Berg\nGate,Ann Lee\n"
SEND = """([kind, text]) => {
  const data = new DataTransfer();
  if (kind === "paste") data.setData("text/plain", text);
  else data.items.add(new File([text], "more.csv"));
  const options = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
  const Event = kind === "paste" ? ClipboardEvent : DragEvent;
  document.activeElement.dispatchEvent(new Event(kind, options));
}"""


def file(name, text):
    return {"name": name, "mimeType": "text/csv", "buffer": text.encode()}


def test_files_chosen_on_home_become_a_workspace_that_can_be_undone(page, check):
    page.goto("/")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose files").click()
    chooser.value.set_files([file("clients.csv", CLIENTS), file("jobs.csv", JOBS)])

    page.get_by_label("Day first: February 1, 2024").check()
    expect(page.get_by_text("Feb 1, 2024")).to_be_visible()
    page.get_by_label("Name for Owed").fill("Balance")
    page.get_by_label("What Visits becomes").select_option("number")
    expect(page.get_by_text("Left out for not having a number here: 1 row")).to_be_visible()
    check(page, "import-review", both_widths=True)
    page.get_by_role("button", name="Import what fits of 6 rows").click()

    expect(page.get_by_text("2 rows were left out")).to_be_visible()
    check(page, "import-done", both_widths=True)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the rows left out").first.click()
    assert "“TBD” is not a number" in download.value.path().read_text("utf-8-sig")
    page.get_by_role("link", name="Open Clients").click()
    expect(page.get_by_text("$1,200.50").first).to_be_visible()
    expect(page.get_by_text("Balance").first).to_be_attached()

    page.go_back()
    page.get_by_role("button", name="Undo import").click()
    page.get_by_role("dialog").get_by_role("button", name="Undo import").click()
    expect(page.get_by_role("heading", name="The import is undone")).to_be_visible()


def test_pasted_cells_become_a_table_that_a_dropped_file_updates(page, check):
    page.goto("/")
    page.evaluate(SEND, ["paste", "Name\tEmail\tStage\nAnn\tann@example.com\tLead"])
    page.get_by_role("button", name="Import 1 row").click()
    page.get_by_role("link", name="Open Pasted cells").click()
    page.wait_for_url("**/tables/pasted_cells")
    workspace = page.url.partition("/tables")[0]

    page.evaluate(SEND, ["drop", "E-mail,Stage,City\nann@example.com,Lost,Rome\n"])
    expect(page.get_by_label("Update the record with the same E-mail")).to_be_checked()
    check(page, "import-into-table", both_widths=True)
    page.get_by_role("button", name="Import 1 row").click()
    expect(page.get_by_text("Added 0 records and updated 1")).to_be_visible()

    page.goto(f"{workspace}/imports")
    check(page, "import-start")
    page.evaluate(SEND, ["paste", "<html>\ta\n<body>\tb"])
    expect(page.get_by_role("alert").filter(has_text="is not a spreadsheet")).to_be_visible()
