"""Our schemas in the form that providers accept, and their answers brought back within bounds."""

import json
from collections.abc import Callable
from typing import Any

from pydantic import BaseModel

Schema = dict[str, Any]

ACCEPTED = {
    *("$defs", "$ref", "type", "description", "enum", "anyOf"),
    *("properties", "required", "additionalProperties", "items"),
}
IN_WORDS = {
    "minLength": "At least {} characters.",
    "maxLength": "At most {} characters.",
    "minItems": "At least {} items.",
    "maxItems": "At most {} items.",
    "minimum": "At least {}.",
    "maximum": "At most {}.",
    "exclusiveMinimum": "More than {}.",
    "exclusiveMaximum": "Less than {}.",
    "multipleOf": "A multiple of {}.",
    "pattern": "Matches the pattern {}",
    "format": "In the format {}.",
}
# An answer this far past a bound has ignored the question, and trimming would only hide that.
FORGIVEN_FACTOR = 2


def closed(model: type[BaseModel]) -> Schema:
    """The schema with its bounds, in which objects have all their properties and no others."""
    return _rewrite(model.model_json_schema(), _close)


def portable(model: type[BaseModel]) -> Schema:
    """The subset that every provider accepts. Bounds move into the descriptions."""
    schema = closed(model)
    return _rewrite(schema, lambda node: _loosen(node, schema))


def trimmed(text: str, model: type[BaseModel]) -> str:
    """Shorten strings and lists that run a little past bounds which were only described."""
    try:
        answer = json.loads(text)
    except (ValueError, RecursionError):
        return text
    schema = closed(model)
    return json.dumps(_trim(answer, schema, schema), ensure_ascii=False)


def _rewrite(node: Schema, change: Callable[[Schema], Schema]) -> Schema:
    node = change(dict(node))
    for key in node.keys() & {"$defs", "properties"}:
        node[key] = {name: _rewrite(child, change) for name, child in node[key].items()}
    if "anyOf" in node:
        node["anyOf"] = [_rewrite(child, change) for child in node["anyOf"]]
    if "items" in node:
        node["items"] = _rewrite(node["items"], change)
    return node


def _close(node: Schema) -> Schema:
    for key in ("title", "default", "discriminator"):
        node.pop(key, None)
    if "oneOf" in node:
        node["anyOf"] = node.pop("oneOf")
    if "const" in node:
        node["enum"] = [node.pop("const")]
    if node.get("type") == "object":
        if "properties" not in node:
            raise TypeError("Providers cannot fill in a free-form object. Use a list of pairs.")
        node |= {"required": list(node["properties"]), "additionalProperties": False}
    return node


def _loosen(node: Schema, root: Schema) -> Schema:
    if "$ref" in node and len(node) > 1:  # A reference may have nothing beside it.
        node = _resolve(node, root)
    bounds = [words.format(node[key]) for key, words in IN_WORDS.items() if key in node]
    if bounds:
        node["description"] = " ".join([node.get("description", ""), *bounds]).strip()
    return {key: value for key, value in node.items() if key in ACCEPTED}


def _resolve(node: Schema, root: Schema) -> Schema:
    if "$ref" not in node:
        return node
    beside = {key: value for key, value in node.items() if key != "$ref"}
    return root["$defs"][node["$ref"].rpartition("/")[2]] | beside


def _trim(value: Any, node: Schema, root: Schema) -> Any:
    node = _resolve(node, root)
    if "anyOf" in node:
        branches = [_resolve(branch, root) for branch in node["anyOf"]]
        fitting = [branch for branch in branches if _has_shape(value, branch)]
        return _trim(value, fitting[0], root) if len(fitting) == 1 else value
    if isinstance(value, dict):
        properties = node.get("properties", {})
        return {name: _trim(item, properties.get(name, {}), root) for name, item in value.items()}
    if isinstance(value, list):
        kept = value[: node["maxItems"]] if _a_little_over(value, node.get("maxItems")) else value
        return [_trim(item, node.get("items", {}), root) for item in kept]
    if isinstance(value, str):
        text = value.replace("\0", "")  # JSON can hold this character, and PostgreSQL cannot.
        bound = node.get("maxLength", 0)
        return _whole_words(text, bound) if _a_little_over(text, bound) else text
    return value


def _has_shape(value: Any, node: Schema) -> bool:
    if isinstance(value, dict):
        return value.keys() == node.get("properties", {}).keys()
    return node.get("type") == ("array" if isinstance(value, list) else "string")


def _a_little_over(value: str | list[Any], bound: int | None) -> bool:
    return bound is not None and bound < len(value) <= bound * FORGIVEN_FACTOR


def _whole_words(text: str, length: int) -> str:
    words = text[: length + 1].rpartition(" ")[0].rstrip(" ,;:")
    return words if len(words) > length // 2 else text[:length]
