import copy
import json
from collections import defaultdict
from pathlib import Path

import pytest
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.plumbing import ComponentRegistry

from tests.openapi import promises

BASELINE = Path(__file__).with_name("baseline.json")


def todays():
    return promises.summary(SchemaGenerator().get_schema(public=True))


def test_the_api_keeps_every_promise_of_its_baseline():
    baseline = json.loads(BASELINE.read_text())

    assert "POST /api/v1/designs" in baseline
    assert promises.broken(baseline, todays()) == [], "If it is meant: python -m tests.openapi"


def test_no_two_shapes_share_a_name(monkeypatch):
    """The schema would describe both as whichever came first."""
    shapes, register = defaultdict(set), ComponentRegistry.register_on_missing

    def note(registry, component):
        if component.type == component.SCHEMA:
            shapes[component.name].add(json.dumps(component.schema, sort_keys=True))
        register(registry, component)

    monkeypatch.setattr(ComponentRegistry, "register_on_missing", note)
    SchemaGenerator().get_schema(public=True)

    assert "Column" in shapes
    assert [name for name, found in shapes.items() if len(found) > 1] == []


def of(name):
    return {"content": {"application/json": {"schema": {"$ref": f"#/components/schemas/{name}"}}}}


def thing(**fields):
    return {"type": "object", "properties": fields}


TEXT = {"type": "string"}
LIMIT = {"in": "query", "name": "limit", "schema": TEXT}
BOATS = {
    "get": {"parameters": [LIMIT], "responses": {"200": of("Boat")}},
    "post": {"requestBody": of("Order"), "responses": {"204": {}}},
}
SHAPES = {
    "Boat": thing(name=TEXT, kind={"enum": ["canoe", "punt"]}, tows={"$ref": "#/Boat"}),
    "Order": thing(name=TEXT, crew={"type": "array", "items": thing(age=TEXT)}),
}
GET, POST = "GET /boats", "POST /boats"


@pytest.mark.parametrize(
    ("place", "value", "breaks"),
    [
        ("paths./boats", None, [f"Gone: {GET}", f"Gone: {POST}"]),
        ("paths./boats.post", None, [f"Gone: {POST}"]),
        ("paths./boats.get.parameters", [], [f"Gone: {GET} takes query:limit"]),
        ("Boat.properties.name", None, [f"Gone: {GET} gives 200 name"]),
        ("Boat.properties.name", {"type": "integer"}, [f"Gone: {GET} gives 200 name as string"]),
        ("Boat.properties.kind.enum", ["canoe"], [f"Gone: {GET} gives 200 kind = 'punt'"]),
        ("Order.properties.name", None, [f"Gone: {POST} takes body name"]),
        ("Order.required", ["name"], [f"Newly required: {POST} takes body name"]),
        (
            "Order.properties.crew.items.required",
            ["age"],
            [f"Newly required: {POST} takes body crew [] age"],
        ),
        (
            "paths./boats.get.parameters",
            [LIMIT | {"required": True}],
            [f"Newly required: {GET} takes query:limit"],
        ),
        ("paths./oars", BOATS, []),
        ("Boat.properties.seats", TEXT, []),
        ("Boat.required", ["name"], []),
        ("Boat.properties.kind.enum", ["canoe", "punt", "raft"], []),
        ("Order.properties.trailer", thing(size=TEXT) | {"required": ["size"]}, []),
    ],
)
def test_removals_and_new_demands_break_it_and_additions_do_not(place, value, breaks):
    before = {"paths": {"/boats": BOATS}, "components": {"schemas": SHAPES}}
    after = copy.deepcopy(before)
    *way, last = place.split(".")
    node = after if way[0] == "paths" else after["components"]["schemas"]
    for key in way:
        node = node[key]
    if value is None:
        del node[last]
    else:
        node[last] = value

    assert promises.broken(promises.summary(before), promises.summary(after)) == breaks
