"""What an OpenAPI schema promises a client, and which promises a later one breaks.

A summary keeps only those promises. A shape in it is the name of another shape, or a dict.
"""

import json
import re

VARIANTS = ("allOf", "anyOf", "oneOf")


def summary(schema):
    shapes = {name: _shape(each) for name, each in schema["components"]["schemas"].items()}
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            shapes[f"{method.upper()} {path}"] = _operation(operation)
    return shapes


def as_text(shapes):
    """JSON with a line for each route and shape, so that a change shows in a diff."""
    lines = (
        f'"{name}":{json.dumps(shapes[name], separators=(",", ":"))}' for name in sorted(shapes)
    )
    return "{\n" + ",\n".join(lines) + "\n}\n"


def broken(old, new):
    """Each break once, without what was inside something that is gone."""
    (had, asked), (has, asks) = _promises(old), _promises(new)
    gone = had - has
    return sorted(
        [f"Gone: {' '.join(place)}" for place in gone if place[:-1] not in gone]
        + [f"Newly required: {' '.join(place)}" for place in asks - asked if place[:-1] in had]
    )


def _operation(operation):
    takes = {"fields": {}, "required": []}
    inputs = {
        f"{p['in']}:{p['name']}": p for p in operation.get("parameters", []) if p["in"] != "path"
    }
    for name, parameter in inputs.items():
        takes["fields"][name] = _shape(parameter["schema"])
        takes["required"] += [name] * parameter.get("required", False)
    if body := operation.get("requestBody"):
        takes["fields"]["body"] = _content(body)
        takes["required"] += ["body"] * body.get("required", False)
    gives = {status: _content(each) for status, each in operation["responses"].items()}
    return {"takes": _tidy(takes), "gives": {"fields": gives}}


def _content(holder):
    shapes = [_shape(each.get("schema", {})) for each in holder.get("content", {}).values()]
    return shapes[0] if len(shapes) == 1 else _tidy({"any": shapes})


def _shape(node):
    if not isinstance(node, dict):
        return {}
    if "$ref" in node:
        return node["$ref"].rpartition("/")[2]
    fields, types = node.get("properties", {}), node.get("type", [])
    shape = {
        "type": [types] if isinstance(types, str) else types,
        "enum": [node["const"]] if "const" in node else node.get("enum"),
        "fields": {name: _shape(each) for name, each in fields.items()},
        "required": [n for n in node.get("required", []) if not fields.get(n, {}).get("readOnly")],
        "each": _shape(node.get("items") or node.get("additionalProperties")),
        "any": [_shape(each) for key in VARIANTS for each in node.get(key, [])],
    }
    return _tidy(shape)


def _tidy(shape):
    return {key: value for key, value in shape.items() if value}


def _promises(shapes):
    """Every place that exists, and every input that is required, each as a path from its route."""
    exists, required = set(), set()
    for name, shape in shapes.items():
        if " " in name:
            route = re.sub(r"\{\w+\}", "{}", name)  # A client never sees the name of a part.
            exists |= {(route,), (route, "takes"), (route, "gives")}
            exists.update(_places(shape["gives"], (route, "gives"), shapes, ()))
            exists.update(_places(shape["takes"], (route, "takes"), shapes, ()))
            required |= _required(shape["takes"], (route, "takes"), shapes, ())
    # An answer that is never null any more breaks nothing.
    return {p for p in exists if not (p[-1] == "as null" and p[1] == "gives")}, required


def _places(shape, at, shapes, within):
    if isinstance(shape, str):
        if shape not in within:
            yield from _places(shapes[shape], at, shapes, (*within, shape))
        return
    yield from ((*at, f"as {type}") for type in shape.get("type", []))
    yield from ((*at, f"= {value!r}") for value in shape.get("enum", []))
    for name, inner in _inside(shape):
        yield (*at, name)
        yield from _places(inner, (*at, name), shapes, within)
    for variant in shape.get("any", []):
        yield from _places(variant, at, shapes, within)


def _required(shape, at, shapes, within):
    if isinstance(shape, str):
        return set() if shape in within else _required(shapes[shape], at, shapes, (*within, shape))
    found = {(*at, name) for name in shape.get("required", [])}
    for name, inner in _inside(shape):
        found |= _required(inner, (*at, name), shapes, within)
    # Only what every variant asks for, so that one more variant is an addition.
    variants = [each for each in shape.get("any", []) if each != {"type": ["null"]}]
    asked = [_required(each, at, shapes, within) for each in variants]
    return found.union(set.intersection(*asked) if asked else ())


def _inside(shape):
    yield from shape.get("fields", {}).items()
    if "each" in shape:
        yield "[]", shape["each"]
