import re

from django.conf import settings
from django.test import Client
from django.views.defaults import server_error

from builder.records.fields import FIELD_TYPES
from studio.ui.templatetags.ui import icon_names


def test_every_field_type_and_every_template_has_its_icons():
    templates = (settings.ASSETS / "templates").rglob("*.html")
    text = "".join(path.read_text(encoding="utf-8") for path in templates)

    assert {*FIELD_TYPES, *re.findall(r'{% icon "([^"]+)"', text)} <= icon_names()


def test_error_pages_say_what_happened(owner, client_as, rf):
    assert "Sign out" in client_as(owner).get("/nowhere").text
    assert "no page at this address" in Client().get("/nowhere").text
    assert "has expired" in Client(enforce_csrf_checks=True).post("/sign-in").text
    assert "Something went wrong" in server_error(rf.get("/")).text
