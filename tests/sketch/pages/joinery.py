"""A joiner's workspace, and a page that is connected to it."""

from html.parser import HTMLParser

from django.test import Client

from sketch.access import page_of
from sketch.connections import sections
from sketch.content import Content, Hero
from sketch.look import Style
from sketch.publishing.actions import publish
from sketch.starting import start_from
from tests.records.plans import Built, created, creates, field, link, plan, rule, table

PLAN = plan(
    table(
        "Enquiry",
        field("name", required=True),
        field("email", "email"),
        field("phone", "phone"),
        field("job_type", "select", options=["Kitchen", "Stairs"]),
        field("status", "select", options=["New", "Quoted"], required=True),
        field("source", "select", options=["Phone", "Website"]),
        field("quote", "currency", required=True),
        field("internal_notes", "long_text"),
        field("message", "long_text"),
        field("number", "serial_number"),
    ),
    table("Client", field("name"), field("email", "email"), is_contact=True),
    table("Appointment", field("title"), field("starts", "datetime")),
    table(
        "Service",
        field("name"),
        field("description", "long_text"),
        field("cost", "currency"),
        field("price", "currency"),
        field("supplier_email", "email"),
        sample_rows=[{"name": "Made-up shelf", "price": 1}],
    ),
    table("Task", field("title")),
    links=[link("client", "Appointment", "Client"), link("enquiry", "Task", "Enquiry")],
    rules=[rule("Call back", "Enquiry", created(), creates("Task"))],
)


class Joinery(Built):
    """Its page has the usual form for Enquiry, and the usual list of Service."""

    def __init__(self, actor):
        super().__init__(PLAN, actor)
        content = Content(hero=Hero(name="Oak & Ash", headline="Joinery", button="Ask us"))
        sections.place(content, sections.form_section(self["enquiry"]))
        sections.place(content, sections.list_section(self["service"].views[0]))
        self.design = start_from(
            content, Style(), title="Oak & Ash", creation_key="joinery", actor=actor
        )[0]

    @property
    def page(self):
        return page_of(self.design)

    def visitor(self, **client):
        """Someone who has opened the page, which is published as it is now."""
        return Visitor(publish(self.page, actor=self.actor).path, **client)


class Visitor(HTMLParser):
    """Fills in the page's last form by its labels, from a sandbox and with no cookie."""

    def __init__(self, path, **client):
        super().__init__()
        self.path = path
        self.client = Client(enforce_csrf_checks=True, HTTP_ORIGIN="null", **client)
        self.open()

    def open(self):
        self.hidden, self.names, self.controls, self.label = {}, {}, {}, None
        self.response = self.client.get(self.path)
        self.feed(self.response.text)
        return self.response.text

    def send(self, more=None, /, **answers):
        named = {self.names[label.replace("_", " ")]: text for label, text in answers.items()}
        return self.client.post(self.path, self.hidden | named | (more or {}))

    def handle_starttag(self, tag, pairs):
        attributes = dict(pairs)
        if tag == "label" and "for" in attributes:
            self.label = attributes["for"].removesuffix("-input")
        elif attributes.get("type") == "hidden":
            self.hidden[attributes["name"]] = attributes["value"]
        elif tag in ("input", "select", "textarea"):
            self.controls[attributes["name"]] = attributes

    def handle_data(self, text):
        if self.label and text.strip():
            self.names[text], self.label = self.label, None
