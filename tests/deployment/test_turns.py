"""Turns in real processes: threads in the server, or a Celery worker when there is Redis."""

import json
import signal
import uuid

import pytest
from websockets.sync.client import connect

from tests.any_model import TABLES_ONLY, AnyModel
from tests.installation import installed
from tests.services import wait_for


@pytest.fixture(scope="module")
def model():
    with AnyModel() as server:
        yield server


@pytest.fixture(scope="module")
def sayso(tmp_path_factory, model):
    folder = tmp_path_factory.mktemp("turns")
    with installed(folder, SAYSO_LEASE_SECONDS="6", **model.environment) as installation:
        yield installation


@pytest.fixture(scope="module")
def api(sayso):
    return sayso.api()


def settled(api, design):
    def idle():
        now = api.get(f"/designs/{design['id']}").json()
        return now["turn"]["status"] not in ("queued", "running") and now

    return wait_for(idle, "the turn to end")


def new_request(**body):
    return {"request_id": str(uuid.uuid4()), **body}


def at_the_plan(api):
    body = {"type": "workspace", "prompt": TABLES_ONLY, "creation_key": str(uuid.uuid4())}
    design = settled(api, api.post("/designs", json=body).json())
    assert design["gate"], design["turn"]
    return design


def approval(design):
    return f"/designs/{design['id']}/confirm", new_request(gate_id=design["gate"]["id"])


def test_ndjson_comes_as_it_happens_and_hanging_up_cancels_nothing(api, model):
    design = at_the_plan(api)
    path, body = approval(design)
    model.hold()

    with api.stream("POST", path, json=body, headers={"Accept": "application/x-ndjson"}) as stream:
        events = map(json.loads, stream.iter_lines())
        next(event for event in events if event["type"] == "assistant:tool_start")
    model.release()

    assert settled(api, design)["workspace_id"]


def test_a_socket_that_sat_idle_still_hears_the_next_turn(sayso, api):
    design = at_the_plan(api)
    url = f"ws://127.0.0.1:{sayso.port}/api/v1/designs/{design['id']}/socket"
    token = {"Authorization": api.headers["Authorization"]}

    with connect(url, additional_headers=token, proxy=None) as socket:
        with pytest.raises(TimeoutError):
            socket.recv(timeout=6)  # Longer than the channel layer blocks for.
        path, body = approval(design)
        api.post(path, json=body)
        events = [json.loads(socket.recv(timeout=60))]
        while events[-1]["type"] != "assistant:done":
            events.append(json.loads(socket.recv(timeout=60)))

    numbers = [event["number"] for event in events if event["type"] != "heartbeat"]
    assert numbers == list(range(design["last_event"] + 1, numbers[-1] + 1))
    assert events[-1]["status"] == "done"


def test_after_kill_9_the_turn_resumes_and_builds_once(sayso, api, model):
    design, before = at_the_plan(api), api.get("/workspaces").json()["count"]
    path, body = approval(design)
    model.hold()
    accepted = api.post(path, json=body).json()
    assert model.waiting.wait(60)

    sayso.stop(signal.SIGKILL)
    model.release()
    sayso.start()

    after = settled(api, design)
    assert (after["turn"]["id"], after["turn"]["status"]) == (accepted["turn"]["id"], "done")
    assert [each["text"] for each in after["messages"][:-1]] == [
        each["text"] for each in accepted["messages"]
    ]
    assert api.get("/workspaces").json()["count"] == before + 1


def test_sigterm_does_not_wait_for_the_model_and_costs_the_turn_nothing(sayso, api, model):
    design = at_the_plan(api)
    path, body = approval(design)
    model.hold()
    api.post(path, json=body)

    for _ in range(2):  # As often as would interrupt a turn whose workers crashed.
        assert model.waiting.wait(90)
        assert sayso.terminate() == ({0}, [])
        model.hold()
        sayso.start()
    model.release()

    assert settled(api, design)["turn"]["status"] == "done"
    assert "Traceback" not in sayso.output
