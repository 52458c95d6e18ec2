from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.db import connection
from django.db.models import F
from django.test import Client
from django.test.utils import CaptureQueriesContext

from studio.accounts import throttling
from tests.conftest import PASSWORD

HOME, ELSEWHERE = "192.0.2.1", "192.0.2.2"


def sign_in(password, email="owner@example.com", address=HOME, **headers):
    sent = {"username": email, "password": password}
    return Client(REMOTE_ADDR=address, **headers).post("/sign-in", sent)


def fail_five_times(**how):
    return [sign_in("wrong guess", **how) for _ in range(5)][-1]


def let_pass(minutes):
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=minutes))


def test_five_failures_start_a_wait_that_further_tries_do_not_lengthen(owner):
    assert "Try again in 15 minutes" in fail_five_times().text

    let_pass(11)
    refused = sign_in(PASSWORD, "OWNER@example.com", HTTP_USER_AGENT="Another browser")
    assert (refused.status_code, int(refused["Retry-After"]) <= 240) == (429, True)
    assert "Try again in 4 minutes" in refused.text

    let_pass(4)
    assert sign_in(PASSWORD).status_code == 302
    assert not AccessAttempt.objects.exists()


def test_a_stranger_cannot_lock_the_owner_out_or_learn_who_has_an_account(owner, editor):
    assert fail_five_times(address=ELSEWHERE).status_code == 429
    assert fail_five_times(address=ELSEWHERE, email="nobody@example.com").status_code == 429

    assert sign_in(PASSWORD).status_code == 302
    assert sign_in(PASSWORD, editor.user.email, ELSEWHERE).status_code == 302
    assert "wrong guess" not in str(list(AccessAttempt.objects.values()))


def test_one_address_cannot_try_account_after_account(owner, monkeypatch):
    monkeypatch.setattr(throttling, "FAILURES_FOR_ALL_ACCOUNTS", 3)
    for number in range(3):
        sign_in("wrong guess", f"user{number}@example.com")

    assert sign_in(PASSWORD).status_code == 429


@pytest.mark.parametrize(("proxy", "status"), [(True, 302), (False, 429)])
def test_only_a_trusted_proxy_says_where_a_try_came_from(owner, settings, proxy, status):
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if proxy else None
    fail_five_times(HTTP_X_FORWARDED_FOR="2001:db8::1")

    assert sign_in(PASSWORD, HTTP_X_FORWARDED_FOR=f"{HOME}, 2001:db8::2").status_code == 429
    assert sign_in(PASSWORD, HTTP_X_FORWARDED_FOR=ELSEWHERE).status_code == status


def test_the_admin_has_no_way_in_of_its_own(owner, client):
    owner.user.is_superuser = True
    owner.user.save()

    answer = client.post("/admin/login/", {"username": owner.user.email, "password": PASSWORD})

    assert answer["Location"].startswith("/sign-in")
    assert "_auth_user_id" not in client.session


def test_throttling_costs_other_requests_no_query(owner, client_as, api):
    client = client_as(owner)
    with CaptureQueriesContext(connection) as queries:
        assert client.get("/settings").status_code == 200
        assert api.get("/api/v1/designs").status_code == 200

    assert not [query for query in queries if "axes" in query["sql"]]
