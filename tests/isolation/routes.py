"""Reading the table of routes, and finding the routes that the server really has."""

import inspect
import json
import re
from dataclasses import dataclass
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import URLResolver

TABLE = Path(__file__).with_name("routes.txt")
METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
LINE = re.compile(r"(/\S*)((?: +[A-Z,]+:[a-z]+)+)(?: +(\{.*\}))?")


@dataclass(frozen=True)
class Route:
    path: str
    method: str
    allowed: str
    body: dict

    def __str__(self):
        return f"{self.method} {self.path}"

    @property
    def names(self):
        return re.findall(r"\{(\w+)\}", self.path)

    def sent(self, world):
        def filled(value):
            if value == "@":
                return SimpleUploadedFile("notes.txt", b"Some notes")
            return world[value[1:-1]] if isinstance(value, str) and value.startswith("{") else value

        return {key: filled(value) for key, value in self.body.items()}


def listed():
    routes = []
    for line in TABLE.read_text().splitlines():
        if line := line.partition("#")[0].strip():
            found = LINE.fullmatch(line)
            assert found, f"This line of {TABLE.name} cannot be read: {line}"
            path, rules, body = found.groups()
            for methods, _, allowed in (rule.partition(":") for rule in rules.split()):
                routes += [
                    Route(path, method, allowed, json.loads(body or "{}"))
                    for method in methods.split(",")
                ]
    return routes


def served(patterns, prefix=""):
    """Each view by its route, which is spelt as `ResolverMatch.route` spells it."""
    found = {}
    for each in patterns:
        route = prefix + str(each.pattern).removeprefix("^" if prefix else "")
        is_folder = isinstance(each, URLResolver)
        found |= served(each.url_patterns, route) if is_folder else {route: each.callback}
    return found


def methods_of(view):
    """A page that does not say which it takes is tried with the two that a browser sends."""
    if api := getattr(view, "cls", None):
        return {method for method in METHODS if hasattr(api, method.lower())}
    if page := getattr(view, "view_class", None):
        return {
            m
            for m in ("GET", "POST")
            if m.lower() in page.http_method_names and hasattr(page, m.lower())
        }
    while inspect.isfunction(view):
        if required := inspect.getclosurevars(view).nonlocals.get("request_method_list"):
            return set(required) & set(METHODS)
        view = getattr(view, "__wrapped__", None)
    return {"GET", "POST"}
