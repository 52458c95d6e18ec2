import pytest

from builder.agents import library
from builder.agents.agents import delete_agent
from builder.agents.models import Agent
from builder.agents.publishing import versions
from builder.agents.runtime.testing import runs
from builder.agents.saved_tests import add_test, change_test
from builder.agents.shapes.tools import Tool
from builder.agents.verifying.methods import Site
from studio.conversations.designs import create_design
from tests.agents.editor.examples import FIND_ORDER, REFUND, TRACKS, make_agent
from tests.agents.publishing.shop import SIGNED, SITE, Visitor, edit, publish, published

HTTP = {"kind": "http", "url": "https://shop.example/orders/{order_number}", "secret": "shop"}


def warnings(agent, site=SITE):
    return {each.code: each for each in versions.candidate(agent, agent.revision, site).warnings}


@pytest.fixture
def saved(owner):
    return library.add_saved_tool(Tool.model_validate(REFUND), actor=owner)


def change(saved, owner, **changes):
    tool = Tool.model_validate(REFUND | changes)
    library.change_saved_tool(saved, tool, expected_revision=saved.revision, actor=owner)


def test_the_revision_that_was_seen_is_published_once_its_warnings_are_accepted(api, owner):
    agent = edit(make_agent(owner), owner, greeting="Not seen by whoever publishes.")
    url = f"/api/v1/agents/{agent.pk}/versions"

    refused = api.post(url, {"revision": 1})
    assert (refused.status_code, refused.json()["code"]) == (409, "has_warnings")
    assert refused.json()["details"][0]["code"] == "sample_tools"
    assert not agent.versions.exists()

    for _ in range(2):
        assert api.post(url, {"revision": 1, "despite_warnings": True}).json()["number"] == 1
    assert Visitor(agent).start().json()["reply"] == "Hello, how can I help?"
    (change,) = api.get(f"/api/v1/agents/{agent.pk}/publication/preview").json()["changes"]
    assert change["after"] == "Not seen by whoever publishes."


def test_a_conversation_stays_on_its_version_through_publishing_and_rolling_back(api, agent, owner):
    first, second, third = (Visitor(agent) for _ in range(3))
    first.start()
    lower = REFUND | {
        "parameters": [REFUND["parameters"][0], REFUND["parameters"][1] | {"maximum": 5}]
    }
    publish(edit(agent, owner, tools=[FIND_ORDER, lower]), owner)
    second.start()
    assert api.post(f"/api/v1/agents/{agent.pk}/versions/1/roll-back").json()["version"] == 1

    replies = [one.say("I want a refund of 20 on order A1001") for one in (first, second, third)]

    assert ["confirm" in each.json()["reply"] for each in replies] == [True, False, True]
    assert Agent.objects.get().revision == 2


def test_a_withdrawal_stops_everything_and_the_address_comes_back(
    api, agent, owner, visitor, client
):
    visitor.start()
    page = agent.publication.get_absolute_url()

    assert api.delete(f"/api/v1/agents/{agent.pk}/publication").status_code == 204
    answers = [visitor.say("Hello"), visitor.page(), visitor.start(), client.get(page)]
    assert {each.status_code for each in answers} == {404}
    assert "iframe" not in client.get(f"{page}/embed.js").text

    publish(agent, owner)
    assert client.get(page).status_code == visitor.get().status_code == 200


def test_a_library_tool_changes_for_customers_only_with_a_new_version(owner, saved):
    agent = published(owner, tools=[FIND_ORDER, library.as_used(saved).model_dump()])
    change(saved, owner, connection={"kind": "placeholder"}, requires_verification=True)

    visitor = Visitor(agent)
    visitor.say("I want a refund of 20 on order A1001")
    assert "I have refunded 20" in visitor.say("Yes").json()["reply"]
    assert versions.candidate(agent, agent.revision, SITE).changes
    assert publish(agent, owner).published.config.tools[1].requires_verification


@pytest.mark.parametrize(("most", "holds"), [(10, "10"), (500, "75.50"), (None, "75.50")])
def test_of_the_drafts_limit_and_the_librarys_the_stricter_is_published(owner, saved, most, holds):
    agent = edit(make_agent(owner), owner, tools=[FIND_ORDER, library.as_used(saved).model_dump()])
    order, amount = REFUND["parameters"]
    change(saved, owner, parameters=[order, amount | {"maximum": most}])

    assert str(publish(agent, owner).published.config.tools[1].parameters[1].maximum) == holds


def test_a_library_tool_that_changed_unseen_or_is_gone_stops_publishing(
    api, owner, saved, client_as
):
    agent = edit(make_agent(owner), owner, tools=[FIND_ORDER, library.as_used(saved).model_dump()])
    seen = api.get(f"/api/v1/agents/{agent.pk}/publication/preview").json()
    body = {"revision": 2, "fingerprint": seen["fingerprint"], "despite_warnings": True}

    change(saved, owner, connection={"kind": "placeholder"})
    assert api.post(f"/api/v1/agents/{agent.pk}/versions", body).json()["code"] == "stale_library"
    library.delete_saved_tool(saved, actor=owner)
    assert api.post(f"/api/v1/agents/{agent.pk}/versions", body).json()["code"] == "not_publishable"
    assert "no longer in the library" in client_as(owner).get(f"/agents/{agent.pk}/publish").text


def test_tests_count_only_as_they_are_now_and_on_this_revision(owner):
    agent = make_agent(owner)
    wrong = TRACKS.model_copy(deep=True, update={"title": "Expects a delay"})
    wrong.expect.says = ["delayed"]
    failing = add_test(agent, wrong, actor=owner)
    runs.run_tests(str(runs.start_run(agent, actor=owner).pk))

    assert warnings(agent)["failed_tests"].text == "“Expects a delay”."
    assert "unrun_tests" not in warnings(agent)
    change_test(
        failing, failing.case.model_copy(update={"goal": "Other"}), expected_revision=1, actor=owner
    )
    assert warnings(agent)["unrun_tests"].title.startswith("1 test ")
    assert warnings(edit(agent, owner, tone="Brisk"))["unrun_tests"].title.startswith("2 tests")


def test_tools_that_cannot_serve_a_customer_are_named(owner):
    tools = [FIND_ORDER | {"connection": HTTP}, REFUND | {"connection": {"kind": "placeholder"}}]
    found = warnings(edit(make_agent(owner), owner, tools=tools))

    assert "refund" in found["placeholders"].text
    assert "find order" in found["missing_secrets"].text
    assert "find order" in found["customer_not_sent"].text
    assert "sample_tools" not in found


@pytest.mark.parametrize(
    ("identity", "origin", "mail", "expected"),
    [
        ({}, "https://help.example", True, set()),
        ({}, "http://localhost:8000", False, {"no_mail"}),
        ({"enrolment": False}, "http://localhost:8000", False, set()),
        ({}, "https://192.0.2.5", True, {"no_passkeys_here"}),
        ({}, "http://help.example", True, {"no_passkeys_here"}),
        (SIGNED, "https://help.example", True, {"no_signing_secret"}),
    ],
)
def test_an_identity_check_that_cannot_work_is_named(
    owner, settings, identity, origin, mail, expected
):
    settings.MAIL_IS_SET_UP = mail
    found = warnings(edit(make_agent(owner), owner, identity=identity), Site(origin))

    assert found.keys() & {"no_mail", "no_passkeys_here", "no_signing_secret"} == expected


def test_neither_a_background_agent_nor_one_in_design_is_published(api, owner):
    design, _ = create_design(type="chat", prompt="", creation_key="k", actor=owner)
    body = {"revision": 1, "despite_warnings": True}

    codes = [
        api.post(f"/api/v1/agents/{agent.pk}/versions", body).json()["code"]
        for agent in (make_agent(owner, "background"), Agent.objects.get(design=design))
    ]

    assert codes == ["not_publishable", "not_handed_off"]


def test_a_super_admin_withdraws_anyones_agent(agent, visitor, outsider, client_as):
    outsider.user.is_superuser = True
    outsider.user.save()
    admin, url = client_as(outsider), "/admin/agent_publishing/publication/"

    assert agent.publication.token in admin.get(url).text
    assert admin.get(f"{url}{agent.publication.pk}/change/").status_code == 200
    admin.post(url, {"action": "withdraw", "_selected_action": agent.publication.pk})

    assert visitor.start().status_code == 404


def test_a_published_agent_can_be_deleted(agent, visitor, owner):
    visitor.say("Hello")

    delete_agent(agent, actor=owner)

    assert visitor.get().status_code == 404
