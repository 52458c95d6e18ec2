"""Schemathesis on every operation of the API. `bin/test --all` runs it, or:

    FUZZ=50 pytest tests/fuzzing/api.py

Each request is made in this process, on one of everything, and is then rolled back.
ONLY=text tries the operations whose address holds that text.
"""

import os
import re
import traceback
from collections import Counter

import pytest
import schemathesis
from django.core import signals
from django.core.cache import cache
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, transaction
from hypothesis import given
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi.checks import content_type_conformance, response_schema_conformance

from studio.accounts.models import User
from studio.accounts.tokens import issue_token
from studio.outbound import calls
from tests.fuzzing.effort import effort
from tests.isolation.conftest import model  # noqa: F401
from tests.isolation.routes import listed
from tests.isolation.world import make_world

CHECKS = [not_a_server_error, content_type_conformance, response_schema_conformance]


@pytest.fixture
def world(owner, api):
    return make_world(owner, api)


@pytest.fixture
def application(world, settings, monkeypatch):
    def refuse(url, resolve):
        raise calls.CallFailed("A made-up address is never looked up or called.", False)

    monkeypatch.setattr(calls, "_checked", refuse)
    settings.ALLOWED_HOSTS = ["localhost"]
    settings.DEBUG_PROPAGATE_EXCEPTIONS = True
    # They would close the connection that holds the test's transaction.
    for signal in (signals.request_started, signals.request_finished):
        signal.disconnect(close_old_connections)
    yield get_wsgi_application()
    for signal in (signals.request_started, signals.request_finished):
        signal.connect(close_old_connections)


def real_parameters(operation, world):
    """Made-up ids would find nothing, and so never reach the code behind the address."""
    pattern = re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", operation.path)
    addresses = [
        route.path.format(**world).partition("?")[0]
        for route in listed()
        if route.method == operation.method.upper()
        # "/suggestions" is a route of its own, and no value of "/{slug}".
        and (route.path == operation.path or route.path not in operation.schema.raw_schema["paths"])
    ]
    return [found.groupdict() for url in addresses if (found := re.fullmatch(pattern, url))]


def described(fault):
    if isinstance(fault, FailureGroup):
        return "; ".join(" ".join(str(each).split())[:500] for each in fault.exceptions)
    return f"{fault!r}\n{''.join(traceback.format_tb(fault.__traceback__)[-3:])}"


def faults_of(operation, world, headers, statuses):
    faults = {}
    cases = st.one_of(*(operation.as_strategy(generation_mode=mode) for mode in GenerationMode))

    @effort(3)
    @given(cases, st.sampled_from(real_parameters(operation, world)), st.integers(0, 9))
    def ask(case, parameters, chance):
        if chance < 9:
            case.path_parameters = parameters
        # A made-up slug may be the name of another route, which answers in its own shape.
        checks = CHECKS if chance < 9 else [not_a_server_error]
        cache.clear()  # Of rate limits.
        with transaction.atomic():
            try:
                response = case.call(headers=headers)
                statuses[response.status_code] += 1
                case.validate_response(response, checks=checks)
            except (Exception, FailureGroup) as fault:
                said = described(fault)
                sent = f"{case.path_parameters} {case.query} {case.media_type} {case.body!r}"
                faults.setdefault(said[:100], f"{operation.label}: {said[:900]}\n{sent[:900]}")
            transaction.set_rollback(True)

    ask()
    return list(faults.values())


def test_no_request_breaks_the_server_and_each_answer_fits_the_schema(owner, world, application):
    User.objects.filter(pk=owner.user_id).update(is_superuser=True)
    headers = {
        "Authorization": f"Bearer {issue_token(owner, 'Fuzzing')}",
        "X-Conversation-Key": world["visitor_key"],
    }
    schema = schemathesis.openapi.from_wsgi("/api/schema?format=json", application)
    operations = [each.ok() for each in schema.get_all_operations()]

    statuses = Counter()
    faults = [
        fault
        for operation in operations
        if os.environ.get("ONLY", "") in operation.path
        for fault in faults_of(operation, world, headers, statuses)
    ]

    print(f"{len(operations)} operations answered with {sorted(statuses.items())}")
    assert statuses[200]
    if faults:
        pytest.fail("\n\n".join(faults), pytrace=False)
