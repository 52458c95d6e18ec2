from datetime import timedelta

from django.urls import reverse
from playwright.sync_api import expect

from builder.records.loading import schema_of
from builder.records.region import Region
from tests.records.answers.books import Books
from tests.records.plans import becomes, rule


def settled(page, action, *args, **options):
    """Do something that has the server draw part of the page again, and wait for that."""
    page.evaluate(
        "() => { window.drawn = new Promise(done =>"
        " document.addEventListener('htmx:afterSettle', () => done(), {once: true})) }"
    )
    action(*args, **options)
    page.evaluate("window.drawn")


def pick(page, label, option):
    settled(page, page.get_by_label(label, exact=True).select_option, label=option)


def test_the_home_page_is_arranged_and_leads_to_the_rows(page, owner, check):
    crm, today = Books(owner), Region().today()
    clients = [crm.add("client", name=name) for name in ("Ada Lovelace", "ليلى <b>", "Bo")]
    for n in range(9):
        due, status = str(today - timedelta(33 * n - 20)), "Paid" if n > 3 else "Sent"
        crm.invoice(clients[n % 3], 900 + 1_370 * (n % 4), status, title=f"Job {n}", due=due)
    page.goto(crm.page)
    expect(page.get_by_role("group", name="Owes, largest first")).to_contain_text("$5,910.00")
    check(page, "home", both_widths=True)

    page.get_by_role("link", name="Arrange").click()
    settled(page, page.get_by_role("button", name="Move Total later").press, "Enter")
    expect(page.get_by_role("button", name="Move Total later")).to_be_focused()
    expect(page.locator(".answer h2").first).to_have_text("Owes")
    settled(page, page.get_by_role("button", name="Remove Due").click)
    page.get_by_role("link", name="Add a tile").click()
    pick(page, "Table", "Invoice")
    pick(page, "Show", "A bar for each choice")
    pick(page, "Of", "Total")
    check(page, "home-new-tile")
    page.get_by_role("button", name="Add tile").click()

    expect(page.get_by_role("group", name="Due")).to_have_count(0)
    page.get_by_role("group", name="Total by Status").get_by_role("link", name="Sent").click()
    expect(page.get_by_role("main")).to_contain_text("Job 3")
    expect(page.get_by_role("main")).not_to_contain_text("Job 4")


def test_a_rule_is_written_as_a_sentence_and_switched_off(page, owner, check):
    email = {"type": "send_email", "to": "{client.email}", "subject": "Thank you"}
    crm = Books(owner, rule("Say thanks", "Invoice", becomes("status", "Paid"), email))
    crm.add("invoice", title="Spring order", status="Paid")
    page.goto(f"{crm.page}/rules")

    page.get_by_role("link", name="New rule").click()
    pick(page, "Table", "Invoice")
    pick(page, "What happens", "reaches a date")
    settled(page, page.locator("#pick-side").select_option, label="after it")
    page.get_by_label("How many days").fill("3")
    settled(page, page.locator("#pick-if_field").select_option, label="Status")
    pick(page, "Compared with", "Sent")
    pick(page, "What to do", "send an email")
    page.get_by_role("button", name="Save rule").click()
    expect(page.get_by_role("alert").filter(has_text="The subject cannot be empty")).to_be_visible()
    page.get_by_label("Subject").fill("Overdue: ")
    page.get_by_role("button", name="Title", exact=True).click()
    check(page, "rule-editor", both_widths=True)
    page.get_by_role("button", name="Save rule").click()

    expect(page.get_by_role("main")).to_contain_text(
        "3 days after an Invoice’s Due, at 9:00, if Status is Sent → email its Client’s Email"
    )
    page.get_by_role("switch", name="Say thanks").click()
    expect(page.get_by_role("switch", name="Say thanks")).not_to_be_checked()
    check(page, "rules", both_widths=True)
    pick(page, "Outcome", "Done")
    expect(page.get_by_text("No run matches.")).to_be_visible()
    assert schema_of(crm.workspace).rules[1].subject == "Overdue: {title}"


def test_a_roll_up_is_picked_and_tried_before_it_is_saved(page, owner, check):
    crm = Books(owner)
    crm.invoice(crm.add("client", name="Ada"), 75, "Paid")
    page.goto(reverse("structure-add-field", args=[crm.workspace.pk, "client"]))

    page.get_by_role("radio", name="Calculation").check()
    page.get_by_text("Add up or look up linked records").click()
    pick(page, "How", "Add up")
    pick(page, "Only those whose", "Status")
    pick(page, "Compared with", "Paid")
    page.get_by_role("button", name="Use this").click()

    expect(page.locator("#formula-preview")).to_contain_text("$75.00")
    page.get_by_role("button", name="Use this").scroll_into_view_if_needed()
    check(page, "roll-up", both_widths=True)
