import re

import pytest
from django.core.exceptions import ImproperlyConfigured

import builder.agents.mcp.tools  # noqa: F401  It registers them.
from builder.agents.mcp.registry import tools_for
from builder.agents.mcp.tokens import connect, holder_of
from catalog.models import Template
from studio.conversations import offering
from studio.conversations.kinds import all_kinds
from studio.conversations.models import Design
from studio.errors import Forbidden
from tests.conversations.helpers import Talk
from tests.sketch.business.examples import at_review

LANDING_PAGE = "A landing page for my bakery, with a headline and our opening hours"


def start(api, type, prompt=""):
    return api.post("/api/v1/designs", {"type": type, "prompt": prompt, "creation_key": type})


def test_a_super_admin_switches_a_type_off_for_one_organisation(
    owner, outsider, api, api_as, client_as
):
    talk, client = Talk(api, "page", ""), client_as(owner)
    owner.user.is_superuser = True
    owner.user.save()
    form = {"name": "Acme", "time_zone": "UTC", "locale": "en_US", "currency": "USD"}
    form |= {"members-TOTAL_FORMS": 0, "members-INITIAL_FORMS": 0, "kinds_off": ["page"]}

    saved = client.post(f"/admin/accounts/organisation/{owner.organisation_id}/change/", form)

    assert saved.status_code == 302
    for refused in (start(api, "page"), talk.post("messages", message="Make it blue")):
        assert (refused.status_code, refused.json()["code"]) == (403, "switched_off")
        assert "switched off for your organisation" in refused.json()["message"]
    assert start(api, "auto", LANDING_PAGE).json()["type"] != "page"
    assert 'value="page"' not in client.get("/").text
    assert "You can still read this one" in client.get(f"/designs/{talk.id}").text
    assert api.get(f"{talk.url}/page.html").status_code == 200
    assert start(api_as(outsider), "auto", LANDING_PAGE).json()["type"] == "page"


def test_a_kind_goes_with_a_kind_that_it_needs(api, echo, settings):
    echo.needs, settings.KINDS_OFF = ["page"], ["page"]

    refusal = start(api, "echo").json()["message"]

    assert "needs the type “Page”, which is switched off on this server" in refusal


def test_nothing_invites_a_move_that_would_be_refused(owner, client_as, settings):
    design, client = at_review(owner), client_as(owner)
    assert 'id="message"' in client.get(f"/designs/{design.pk}").text
    settings.KINDS_OFF = ["business"]

    shown = client.get(f"/designs/{design.pk}").text

    assert 'id="message"' not in shown
    assert re.search(r"disabled>\s*Approve and publish", shown)
    assert "“Business” are switched off" in client.get("/?type=business").text
    assert "switched off" not in client.get("/?type=page").text


def test_with_everything_off_home_says_so_and_no_template_installs(owner, api, client_as, settings):
    settings.KINDS_OFF = [kind.type for kind in all_kinds()]
    client = client_as(owner)
    slugs = dict(Template.objects.published().values_list("kind", "slug"))

    assert "switched off" in client.get("/").text
    assert start(api, "auto", LANDING_PAGE).status_code == 403
    assert slugs.keys() >= {"workspace", "agent"}
    for slug in slugs.values():
        refused = api.post(f"/api/v1/object-template/{slug}/install", {"creation_key": slug})
        assert refused.json()["code"] == "switched_off"
        assert f"/templates/{slug}" not in client.get("/templates").text


def test_an_outside_assistant_can_read_but_not_change(owner, api, settings):
    design = Design.objects.get(pk=Talk(api, "chat", "").id)
    holder = holder_of(f"Bearer {connect(design, actor=owner)}")
    settings.KINDS_OFF = ["chat"]

    for tool in tools_for("chat").values():
        if not tool.read_only:
            with pytest.raises(Forbidden, match="switched off"):
                tool.call(holder, {})
    assert next(tool for tool in tools_for("chat").values() if tool.read_only).call(holder, {})


def test_a_misspelt_type_stops_the_start(settings):
    settings.KINDS_OFF = ["pages"]

    with pytest.raises(ImproperlyConfigured, match="SAYSO_TYPES_OFF names “pages”"):
        offering.check_setting()
