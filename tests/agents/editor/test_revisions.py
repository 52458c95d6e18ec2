from tests.agents.editor.pages import config_of, edit, form_in


def test_edits_of_different_things_are_both_kept(agent, client, at):
    mine = form_in(client.get(at("instructions")))
    edit(client, at("instructions"), {"facts.0": "We close at 5pm."})
    edit(client, at("procedures/track"), {"name": "Find a parcel"})

    assert client.post(at("instructions"), mine | {"prompt": "Be kind."}).status_code == 303
    config = config_of(agent)
    assert (config.prompt, config.facts) == ("Be kind.", ["We close at 5pm."])
    assert config.procedures[0].name == "Find a parcel"


def test_a_conflict_shows_their_change_and_loses_neither(agent, client, editor, client_as, at):
    mine = form_in(client.get(at("instructions")))
    edit(client_as(editor), at("instructions"), {"prompt": "Theirs.", "facts.0": "Their fact."})

    told = client.post(at("instructions"), mine | {"prompt": "Mine."})
    assert told.status_code == 409
    assert "editor@example.com changed this" in told.text
    assert "Theirs." in told.text
    assert config_of(agent).prompt == "Theirs."

    client.post(at("instructions"), form_in(told))
    assert (config_of(agent).prompt, config_of(agent).facts) == ("Mine.", ["Their fact."])


def test_what_was_deleted_meanwhile_can_still_be_saved(agent, client, at):
    mine = form_in(client.get(at("procedures/track")))
    client.post(at("procedures/track/delete"))

    told = client.post(at("procedures/track"), mine | {"name": "Still wanted"})
    assert told.status_code == 409
    client.post(at("procedures/track"), form_in(told))
    assert {each.key: each.name for each in config_of(agent).procedures}["track"] == "Still wanted"


def test_a_test_edited_twice_at_once_keeps_what_was_typed(agent, client, at):
    url = at(f"tests/{agent.tests.get().pk}")
    mine = form_in(client.get(url))
    edit(client, url, {"title": "Theirs"})

    told = client.post(url, mine | {"title": "Mine"})
    assert (told.status_code, str(agent.tests.get())) == (409, "Theirs")
    client.post(url, form_in(told))
    assert str(agent.tests.get()) == "Mine"


def test_restoring_shows_its_difference_first_and_adds_a_revision(agent, client, at):
    first = config_of(agent)
    edit(client, at("instructions"), {"facts.0": "We never close."})

    assert "We never close." in client.get(at("history/1")).text
    assert client.post(at("history/1/restore"), {"revision": 1}).status_code == 409
    client.post(at("history/1/restore"), {"revision": 2})
    assert (config_of(agent), agent.revision) == (first, 3)
