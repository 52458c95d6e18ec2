"""Every address in routes.txt, and the whole admin, asked for by those who should be refused.

The outsider and the viewer are both the author of everything: with a seat in another organisation,
and after losing the right to edit. So no check that rests on who made a thing can hide a hole.
"""

import copy
import json
import re
import uuid

import pytest
from django.apps import apps
from django.db import connection, transaction
from django.http import HttpResponse
from django.test import Client
from django.urls import Resolver404, get_resolver, resolve

from builder.records import sql
from studio.accounts.middleware import SESSION_KEY
from studio.accounts.models import Member, Role, User
from studio.accounts.tenancy import across_organisations
from studio.accounts.tokens import issue_token
from tests.conftest import seat_user
from tests.isolation.routes import Route, listed, methods_of, served
from tests.isolation.world import PRIVATE_WORDS, make_world

ROUTES = [route for route in listed() if route.method != "SOCKET"]
SERVED = served(get_resolver().url_patterns)

LET_IN, SIGN_IN, FORBIDDEN, MISSING = "let in", "sent to sign in", "forbidden", "not found"
# What each person gets, by whom a route is for. Those not named are not asked.
EXPECTED = {
    "anyone": {"anonymous": LET_IN, "outsider": LET_IN},
    "invited": {"anonymous": LET_IN, "outsider": FORBIDDEN},
    "nobody": {"anonymous": MISSING, "outsider": MISSING, "viewer": MISSING},
    "visitor": {"anonymous": MISSING, "outsider": MISSING, "viewer": MISSING, "visitor": LET_IN},
    "viewer": {"anonymous": SIGN_IN, "outsider": MISSING, "viewer": LET_IN},
    "editor": {"anonymous": SIGN_IN, "outsider": MISSING, "viewer": FORBIDDEN, "editor": LET_IN},
    "owner": {"anonymous": SIGN_IN, "outsider": MISSING, "viewer": FORBIDDEN}
    | {"editor": FORBIDDEN, "owner": LET_IN},
    "admin": {"anonymous": SIGN_IN, "outsider": FORBIDDEN, "viewer": FORBIDDEN, "admin": LET_IN},
    "admin site": {"anonymous": SIGN_IN, "outsider": SIGN_IN, "viewer": SIGN_IN},
}


def test_every_route_is_listed_with_the_methods_that_it_takes():
    ours = {(route, m) for route, view in SERVED.items() for m in methods_of(view)}
    ours = {(route, method) for route, method in ours if not route.startswith("admin/")}
    found = {}
    for route in ROUTES:
        found[route_of(route), route.method] = str(route)

    assert sorted(ours - found.keys()) == [], "Add these to tests/isolation/routes.txt."
    assert not [found[gone] for gone in found.keys() - ours], "The server has no such routes."


def test_every_route_turns_away_those_it_is_not_for(owner, outsider, api, monkeypatch):
    # Drawing the same page around a thousand refusals would take a quarter of the time.
    monkeypatch.setattr("studio.pages.render", bare_refusal)
    world = make_world(owner, api)
    elsewhere = seat_user(outsider.organisation, owner.user, Role.OWNER)
    author = Person(owner)
    people = {
        "anonymous": Person(),
        "visitor": Person(headers={"X-Conversation-Key": world.pop("visitor_key")}),
        "outsider": Person(elsewhere),
    } | dict.fromkeys(["viewer", "editor", "owner", "admin"], author)
    private = [*PRIVATE_WORDS, *(str(id) for name, id in world.items() if _is_secret(name, id))]
    routes, problems = [*ROUTES, *admin_routes()], []

    for who, person in people.items():
        Member.objects.filter(pk=owner.pk).update(role=who if who in Role.values else Role.OWNER)
        User.objects.filter(pk=owner.user_id).update(is_superuser=who == "admin")
        before = everything()
        for route in routes:
            if expected := expectation(route, who):
                url = route.path.format(**world)
                outcome, text = person.ask(
                    route.method, url, route.sent(world), undo_unless=expected
                )
                if outcome != expected and (who, outcome, expected) != (
                    "anonymous",
                    MISSING,
                    SIGN_IN,
                ):
                    problems.append(f"{route}: {who} should be {expected}, and was {outcome}")
                elif who in ("anonymous", "outsider") and route.allowed not in (
                    "anyone",
                    "invited",
                ):
                    shown = [word for word in private if word in text and word not in url]
                    problems += [f"{route}: {who} was shown {word}" for word in shown]
        changed = [table for table, rows in everything().items() if rows != before.get(table)]
        problems += [f"Refusing {who} changed {table}" for table in changed]

    if problems:
        pytest.fail("\n".join(problems), pytrace=False)


class Person:
    """A browser, which is signed in for a member, and a program with their token."""

    def __init__(self, member=None, headers=None):
        self.browser = self.program = Client(headers=headers, raise_request_exception=False)
        if member:
            self.browser.force_login(member.user)
            session = self.browser.session
            session[SESSION_KEY] = member.organisation_id
            session.save()
            bearer = {"Authorization": f"Bearer {issue_token(member, 'Routes')}"}
            self.program = Client(headers=bearer, raise_request_exception=False)
        self.cookies = self.browser.cookies

    def ask(self, method, url, body, *, undo_unless):
        """Only a rightful refusal is kept, so that whatever it changed will show."""
        self.browser.cookies = copy.deepcopy(self.cookies)
        with transaction.atomic():
            client = self.program if url.startswith("/api/") else self.browser
            if method == "POST" and ("file" in body or not url.startswith("/api/")):
                response = client.post(url, body)
            else:
                text = json.dumps(body, default=str) if url.startswith("/api/") else ""
                response = client.generic(method, url, text, "application/json")
            outcome = outcome_of(response, url)
            transaction.set_rollback(outcome.startswith(LET_IN) or outcome != undo_unless)
        return outcome, "" if response.streaming else response.content.decode(errors="replace")


def bare_refusal(request, template, context, status):
    return HttpResponse(context["refusal"].message, status=status)


def outcome_of(response, url):
    status, to = response.status_code, response.get("Location", "")
    if status == 401 or (re.match(r"/(sign-in|admin/login/)\?", to) and url != "/sign-out"):
        return SIGN_IN
    if status == 405 or (status >= 500 and status != 503):
        return f"answered {status}"
    return {403: FORBIDDEN, 404: MISSING}.get(status, LET_IN)


def expectation(route, who):
    expected = EXPECTED[route.allowed].get(who)
    # An address that names nothing is about the outsider's own organisation, which they own.
    is_ours = any(not name.endswith("_starter") for name in route.names)
    is_their_own = who == "outsider" and route.allowed in Role.values and not is_ours
    return LET_IN if is_their_own else expected


def route_of(route):
    """A name is tried as an id of each kind, since the world takes a while to make."""
    guesses = [route.path]
    for name in route.names:
        ids = (str(uuid.uuid4()), "1")
        guesses = [guess.replace(f"{{{name}}}", id) for guess in guesses for id in ids]
    matches = [match for match in map(_resolved, guesses) if match is not None]
    return min(matches, key=lambda match: match == "^api/", default=None)


def admin_routes():
    """These need no lines, as they have one rule. Each names a real row, if its model has one."""
    routes = []
    for route in SERVED:
        if route.startswith("admin/") and route not in ("admin/login/", "admin/logout/"):
            path = re.sub(r"\(\?P<\w+>(\w+)[^)]*\)", r"\1", route).removesuffix("$")
            path = re.sub(r"<(uuid:)?[^>]*>", lambda id, route=route: _row(route, id[1]), path)
            routes += [Route(f"/{path}", method, "admin site", {}) for method in ("GET", "POST")]
    return routes


def everything():
    with across_organisations():
        return {
            table: sorted(map(repr, sql.fetch(f'SELECT * FROM "{table}"')))
            for table in connection.introspection.table_names()
        }


def _resolved(url):
    try:
        return resolve(url.partition("?")[0]).route
    except Resolver404:
        return None


def _row(route, is_uuid):
    try:
        found = apps.get_model(*route.split("/")[1:3])._base_manager.values_list("pk").first()
    except LookupError:
        found = None
    return str(found[0] if found else uuid.uuid4() if is_uuid else 1)


def _is_secret(name, id):
    return isinstance(id, uuid.UUID) or name.endswith("_link")
