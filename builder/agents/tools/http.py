"""An HTTP tool's request, and the meaning of its answer. Sending it is someone else's job."""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any
from urllib.parse import quote, urlencode, urlsplit

from builder.agents.shapes.http import Http
from builder.agents.shapes.tools import Tool
from builder.agents.tools.connections import Context, ToolFailed
from builder.agents.tools.samples import MARKS, Result
from builder.agents.tools.templates import BLANK, fill, names_in

CUSTOMER = "verified_customer"
MAX_VALUES = 30
LONGEST_VALUE = 500
MISSING = (404, 410)
REFUSED = (400, 409, 422)
NOT_FOUND = "I couldn't find that."
NOT_ACCEPTED = "I'm sorry, that wasn't accepted."
NOT_SENT = "This is a try-out, so the change was not really sent."


@dataclass(frozen=True)
class Outgoing:
    method: str
    url: str
    headers: dict[str, str]
    body: bytes
    seconds: int


Send = Callable[[Outgoing], tuple[int, bytes]]  # The status and the body, or ToolFailed.


def call_system(
    tool: Tool, arguments: dict[str, str], context: Context, *, secret: str, send: Send
) -> Result:
    http = _connection(tool)
    values = {name: value for name, value in arguments.items() if name != CUSTOMER}
    outgoing = _outgoing(tool, values, context, secret)
    if tool.changes_something and not context.live:
        return {"message": NOT_SENT, "ok": True, "mock": True, "external_changes": False}
    status, body = send(outgoing)
    marks = {"mock": False, "external_changes": False}
    if status in MISSING:
        return {
            "message": fill(http.not_found, values, context.today) or NOT_FOUND,
            "ok": False,
        } | marks
    if status in REFUSED:
        return {"message": NOT_ACCEPTED, "ok": False} | marks
    if not 200 <= status < 300:
        raise ToolFailed(_trouble(status))
    found = {name: _hidden(value, secret) for name, value in _results(http, body).items()}
    if http.message:
        found["message"] = fill(http.message, values | found, context.today)
    return found | marks | {"ok": True, "external_changes": tool.changes_something}


def http_problems(tool: Tool) -> Iterator[str]:
    if not isinstance(http := tool.connection, Http):
        return
    inputs = {parameter.name for parameter in tool.parameters}
    asked = _names_sent(http)
    for name in sorted(asked - inputs - {CUSTOMER}):
        yield f"“{tool.name}” sends {{{name}}}, which is not one of its inputs."
    if CUSTOMER in asked and not tool.requires_verification:
        yield f"“{tool.name}” sends {{{CUSTOMER}}}, so it must be only for verified customers."
    if http.method in ("PUT", "PATCH", "DELETE") and not tool.changes_something:
        yield f"“{tool.name}” uses {http.method}, so it must be marked as changing something."
    for name in sorted(names_in(http.message) - inputs - http.read.keys() if http.read else []):
        yield f"The message of “{tool.name}” uses {{{name}}}, which it neither takes nor reads."


def _connection(tool: Tool) -> Http:
    assert isinstance(tool.connection, Http)
    return tool.connection


def _names_sent(http: Http) -> set[str]:
    return names_in(" ".join([http.url, *http.send.values()]))


def _outgoing(tool: Tool, arguments: dict[str, str], context: Context, secret: str) -> Outgoing:
    http = _connection(tool)
    if CUSTOMER in _names_sent(http) and not context.subject:
        raise ToolFailed("It sends who the customer is, and nobody has proved that here.")
    values = arguments | {CUSTOMER: context.subject}
    url = BLANK.sub(lambda blank: _in_address(fill(blank[0], values, context.today)), http.url)
    url = url.partition("#")[0]
    as_they_are = {name: f"{{{name}}}" for name in arguments if name not in names_in(http.url)}
    templates = http.send or as_they_are
    sent = {name: text for name, t in templates.items() if (text := fill(t, values, context.today))}
    headers = {"Accept": "application/json"} | ({http.header: secret} if secret else {})
    if http.method in ("GET", "DELETE"):
        joint = "&" if urlsplit(url).query else "?"
        url = f"{url.rstrip('?')}{joint}{urlencode(sent)}" if sent else url
        return Outgoing(http.method, url, headers, b"", http.seconds)
    numbers = {f"{{{each.name}}}" for each in tool.parameters if each.type == "number"}
    typed = {n: _number(text) if templates[n] in numbers else text for n, text in sent.items()}
    headers["Content-Type"] = "application/json"
    return Outgoing(http.method, url, headers, json.dumps(_nested(typed)).encode(), http.seconds)


def _in_address(value: str) -> str:
    """A customer's words stay within their own part of the address."""
    if not value.strip("."):
        raise ToolFailed("An input that is part of the address is empty, or only dots.")
    return quote(value, safe="")


def _number(text: str) -> int | float:
    return float(text) if Decimal(text) % 1 else int(Decimal(text))


def _nested(flat: Mapping[str, Any]) -> dict[str, Any]:
    """ "customer.email" is `email` inside `customer`."""
    body: dict[str, Any] = {}
    for path, value in flat.items():
        *outer, name = path.split(".")
        place = body
        for step in outer:
            place = place.setdefault(step, {})
            if not isinstance(place, dict):
                raise ToolFailed(f"“{step}” is sent both as a value and as a group of values.")
        place[name] = value
    return body


def _results(http: Http, body: bytes) -> dict[str, str]:
    if not (body.strip() or http.read):
        return {}
    try:
        answer = json.loads(body, parse_float=str, parse_int=str)
    except (ValueError, RecursionError):
        raise ToolFailed("Its answer is not JSON. Check the address.") from None
    if http.read:
        found = {name: _at(answer, path) for name, path in http.read.items()}
    elif isinstance(answer, dict):
        found = {_text(k): v for k, v in answer.items() if isinstance(v, str | bool)}
    else:
        raise ToolFailed("Its answer is not a JSON object. Say which values to read from it.")
    kept = [name for name in found if name not in MARKS][:MAX_VALUES]
    return {name: _text(found[name]) for name in kept}


def _at(answer: Any, path: str) -> Any:
    for step in path.split("."):
        if isinstance(answer, list) and step.isdecimal() and int(step) < len(answer):
            answer = answer[int(step)]
        elif isinstance(answer, dict) and step in answer:
            answer = answer[step]
        elif answer is not None:
            raise ToolFailed(f"Its answer has no “{path}”.")
    return answer


def _text(value: Any) -> str:
    if isinstance(value, list):
        value = ", ".join(each if isinstance(each, str) else json.dumps(each) for each in value)
    elif isinstance(value, bool):
        value = "yes" if value else "no"
    elif not isinstance(value, str):
        value = "" if value is None else json.dumps(value, ensure_ascii=False)
    text = "".join(letter if letter.isprintable() else " " for letter in value[: LONGEST_VALUE + 1])
    return text if len(text) <= LONGEST_VALUE else f"{text[: LONGEST_VALUE - 1]}…"


def _hidden(value: str, secret: str) -> str:
    """Some systems quote the request, key and all."""
    return value.replace(secret.split()[-1], "[secret]") if secret else value


def _trouble(status: int) -> str:
    if status in (401, 403):
        return f"The system refused the call (status {status}). Check the tool's secret."
    if status < 400:
        return f"The system has moved (status {status}). Redirects are not followed."
    return f"The system answered with status {status}."
