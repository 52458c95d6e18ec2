import random

import pytest

from builder.records import history
from builder.records.models import Workspace
from sketch.connections import actions, sections, submitting
from sketch.connections.actions import Choice
from sketch.connections.purposes import ENQUIRY
from sketch.publishing.actions import withdraw
from studio.limits.rates import Limit
from tests.sketch.pages.joinery import Joinery, Visitor

ADA = {"Name": "Ada", "Email": "ada@example.com"}


@pytest.fixture
def joinery(owner):
    return Joinery(owner)


def test_what_a_visitor_sends_becomes_a_record_on_the_board_and_fires_rules(joinery, owner):
    visitor = joinery.visitor()

    response = visitor.send(**ADA, Job_type="Stairs", Message="Creaky.\r\nVery.")

    [enquiry] = joinery.all("enquiry")
    assert enquiry.values == enquiry.table.empty_values() | {
        "name": "Ada",
        "email": "ada@example.com",
        "job_type": "Stairs",
        "message": "Creaky.\nVery.",
        "status": "New",
        "source": "Website",
        "number": 1,
    }
    assert joinery.titles("task") == ["Call back"]
    assert history.history_of(enquiry, actor=owner)[0].who == "The form on the page “Oak & Ash”"
    assert response.status_code == 303 and not visitor.client.cookies
    assert ENQUIRY.thanks not in visitor.response.text
    assert ENQUIRY.thanks in visitor.client.get(response.url).text


def test_the_usual_form_asks_for_nothing_internal_and_helps_the_browser(joinery):
    visitor = joinery.visitor()
    email, policy = visitor.controls[visitor.names["Email"]], "Content-Security-Policy"

    assert list(visitor.names) == ["Name", "Email", "Phone", "Job type", "Message"]
    assert (email["type"], email["autocomplete"], "required" in email) == ("email", "email", True)
    assert visitor.controls["leave_empty"]["tabindex"] == "-1"
    assert f"form-action 'self' testserver{visitor.path}" in visitor.response[policy]
    assert "allow-forms" in visitor.response[policy] and "script" not in visitor.response[policy]


def test_mistakes_are_shown_beside_their_fields_and_what_was_typed_is_kept(joinery):
    visitor = joinery.visitor()

    response = visitor.send(Email='"><b>x', Phone="1" * 501, Message="</textarea>Hello\x00")

    assert response.status_code == 400 and joinery.all("enquiry") == []
    for label, message in (("Name", "Fill"), ("Email", "Enter"), ("Phone", "This answer has 501")):
        assert f'id="{visitor.names[label]}-error" class="error">{message}' in response.text
    assert 'value="&quot;&gt;&lt;b&gt;x"' in response.text
    assert "&lt;/textarea&gt;Hello</textarea>" in response.text


def test_a_second_click_makes_no_second_record_but_a_second_visit_does(joinery):
    visitor = joinery.visitor()

    assert [visitor.send(**ADA).status_code for _ in range(2)] == [303, 303]
    assert len(joinery.all("enquiry")) == 1
    visitor.open()
    visitor.send(**ADA)
    assert len(joinery.all("enquiry")) == 2


def test_only_the_fields_of_the_published_version_can_be_set(joinery, owner):
    visitor, enquiries = joinery.visitor(), joinery["enquiry"]
    quote, section = enquiries.field("quote"), joinery.page.content.first("form")
    page = actions.set_form(
        joinery.page,
        workspace_id=joinery.workspace.pk,
        table_id=enquiries.id,
        section_id=section.id,
        choices=[Choice(quote.id)],
        actor=owner,
    )
    drafted = page.content.first("form").form.fields[0].id

    visitor.send({drafted: "5", "quote": "5", quote.id: "5", "status": "Quoted"}, **ADA)

    [enquiry] = joinery.all("enquiry")
    assert (enquiry.values["quote"], enquiry.values["status"]) == (None, "New")


def test_whatever_is_typed_is_saved_or_explained(joinery):
    visitor, draw = joinery.visitor(), random.Random(8)
    odd = ["", " ", "\x00", "a\nb", "مرحبا 🌸", "=1+1", "Stairs", "123", "a@example.com", "9" * 600]

    statuses = []
    for _ in range(16):
        label = draw.choice(list(visitor.names))
        typed = {visitor.names[label]: draw.choice(odd), "nonce": draw.random()}
        statuses.append(visitor.send(typed, **ADA).status_code)

    assert set(statuses) == {303, 400}
    assert len(joinery.all("enquiry")) == statuses.count(303)


def test_a_robot_is_thanked_and_nothing_is_saved(joinery):
    assert joinery.visitor().send({"leave_empty": "spam"}, **ADA).status_code == 303
    assert joinery.all("enquiry") == []


def test_the_rate_limit_is_stated_loses_no_typing_and_spares_other_visitors(joinery, monkeypatch):
    monkeypatch.setattr(submitting, "EACH_VISITOR", Limit(1, "forms", "an hour"))
    visitor = joinery.visitor()
    visitor.send(Name="No address")
    visitor.send(**ADA)

    refused = visitor.send(**ADA, Message="Again")
    other = Visitor(visitor.path, REMOTE_ADDR="192.0.2.7").send(**ADA)

    assert (refused.status_code, other.status_code) == (429, 303)
    assert "The limit is 1 forms an hour" in refused.text and "Again</textarea>" in refused.text
    assert int(refused["Retry-After"]) > 0 and len(joinery.all("enquiry")) == 2


def test_a_form_that_cannot_take_answers_says_so(joinery, owner):
    visitor = joinery.visitor()

    assert visitor.send(Message="x" * 1_000_001).status_code == 413
    assert visitor.send({"form": "other"}, **ADA).status_code == 410
    Workspace.objects.get().delete()
    assert visitor.send(**ADA).status_code == 410
    assert "This form is not available" in visitor.open()
    withdraw(joinery.page, actor=owner)
    assert visitor.client.post(visitor.path).status_code == 404


def test_a_booking_asks_who_it_is_for_and_never_changes_a_contact(joinery, owner):
    actions.add_section(joinery.page, sections.form_section(joinery["appointment"]), actor=owner)
    visitor = joinery.visitor()

    visitor.send(**ADA, Starts="2027-03-01T10:00")
    visitor.send(**ADA, Starts="2027-03-02T10:00")
    visitor.send(Name="Mallory", Email=ADA["Email"])

    assert joinery.titles("client") == ["Ada", "Mallory"]
    booked = [(each.title, each.values["client"]) for each in joinery.all("appointment")]
    assert booked == [("Ada", 1), ("Ada", 1), ("Mallory", 2)]


def test_the_preview_cannot_send_and_says_what_will_be_left_empty(joinery, client_as, owner):
    preview = client_as(owner).get(f"/designs/{joinery.design.pk}/page/preview")

    assert "<form" not in preview.text
    assert "form-action 'none'" in preview["Content-Security-Policy"]
    assert "It does not ask for “Quote”" in preview.text


def test_a_downloaded_form_goes_to_the_published_page_or_says_that_it_cannot(joinery, api):
    address = f"/api/v1/designs/{joinery.design.pk}/page.html"

    before = api.get(address).text
    path = joinery.visitor().path
    after = api.get(address).text

    assert "<form" not in before and "cannot be sent from this copy" in before
    assert f'action="http://testserver{path}#' in after and "cannot be sent" not in after
