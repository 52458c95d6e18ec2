from builder.agents.demos.models import Demo
from builder.agents.models import Agent


def limit_of(config):
    refund = next(tool for tool in config["tools"] if tool["name"] == "give_refund")
    return next(each for each in refund["parameters"] if each["maximum"])


def test_only_a_build_of_the_revision_seen_makes_agents(designed):
    stale = designed.post("messages", intent="build", design_revision=0)

    assert (stale.status_code, designed.hand_off().status_code) == (409, 409)
    assert designed.api.post(f"{designed.demo}/previews").status_code == 409
    assert not Agent.objects.exists()
    assert designed.build()["missing"] == []
    assert sorted(Agent.objects.values_list("type", flat=True)) == ["chat"] * 3 + ["copilot"]


def test_building_again_keeps_ids_and_edits_and_leaves_the_untouched_alone(built, api):
    agents, untouched = built.agents, built.draft("orders")["revision"]
    built.edit("billing", lambda config: config["facts"].append("Gift wrap is free."))
    test = api.get(f"{agents['billing']}/tests").json()["results"][0]
    body = {"case": test["case"] | {"title": "Mine"}, "expected_revision": test["revision"]}
    api.put(f"{agents['billing']}/tests/{test['id']}", body)
    built.say("Make the refund limit $90.")
    assert "The design has changed" in built.design["build"]["missing"][0]

    assert built.build()["ready"]

    billing = built.draft("billing")["config"]
    assert built.agents == agents
    assert "Gift wrap is free." in billing["facts"]
    assert limit_of(billing)["maximum"] == "90"
    assert api.get(f"{agents['billing']}/tests/{test['id']}").json()["case"]["title"] == "Mine"
    assert built.draft("orders")["revision"] == untouched


def test_a_clash_keeps_the_editors_version_until_the_designs_is_chosen(built):
    built.edit("billing", lambda config: limit_of(config).update(maximum="60"))
    built.say("Make the refund limit $90.")

    assert built.build()["conflicts"][0]["sentence"].startswith("Billing specialist: ")
    assert limit_of(built.draft("billing")["config"])["maximum"] == "60"
    built.build("build_overwrite")
    assert limit_of(built.draft("billing")["config"])["maximum"] == "90"


def test_a_changed_or_deleted_component_voids_the_receipt(built, api):
    built.edit("orders", lambda config: config.update(name="Edited"))
    api.delete(built.agents["billing"])

    missing = " ".join(built.design["build"]["missing"])
    assert "Orders specialist: The draft has changed" in missing
    assert "Billing specialist: It has been deleted" in missing
    assert built.hand_off().json()["code"] == "build_incomplete"
    assert api.post(f"{built.demo}/previews").json()["code"] == "component_deleted"
    assert built.build()["ready"]


def test_sound_components_are_not_enough_if_a_connection_is_cut(built):
    def cut(config):
        config["procedures"] = [p for p in config["procedures"] if p["specialist"] != "billing"]

    built.edit("supervisor", cut)
    built.edit("orders", lambda config: config["capabilities"].update(handoff=None))
    build = built.build()

    broken = [(each["source"], each["target"]) for each in build["connections"] if each["missing"]]
    assert broken == [("supervisor", "billing"), ("orders", "person")]
    assert not build["ready"]


def test_colleagues_see_a_demo_once_it_is_opened(built, api_as, client_as, viewer, outsider):
    page = f"/demos/{built.demo_id}"
    assert api_as(viewer).get(built.demo).status_code == 404

    assert built.hand_off().json()["url"].endswith(page)

    assert client_as(viewer).get(page).status_code == 200
    assert "Fernway" in client_as(viewer).get("/agents/demos").text
    for route in ("previews", "observations", "test-runs"):
        assert api_as(viewer).post(f"{built.demo}/{route}").status_code == 403
        assert api_as(outsider).post(f"{built.demo}/{route}").status_code == 404
    assert api_as(viewer).delete(built.demo).status_code == 403
    assert client_as(outsider).get(page).status_code == 404


def test_a_built_demo_outlives_its_conversation_and_its_agents_outlive_it(
    built, api, client_as, owner
):
    client_as(owner).post(f"/designs/{built.id}/delete")
    assert api.get(built.url).status_code == 404
    assert api.get(built.demo).json()["build"]["ready"]

    assert api.delete(built.demo).status_code == 204
    assert (Demo.objects.count(), Agent.objects.count()) == (0, 4)
