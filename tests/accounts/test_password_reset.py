import re

import pytest
from django.test import Client

from studio.accounts.tasks import send_reset_link
from tests.accounts.test_signing_in import fail_five_times, sign_in
from tests.conftest import PASSWORD

NEW = "an entirely new password"


@pytest.fixture
def ask(settings, monkeypatch, owner):
    settings.MAIL_IS_SET_UP = True
    monkeypatch.setattr("studio.work.enqueue", lambda task, *args, on: send_reset_link(*args))
    return lambda email, **more: Client(**more).post("/reset-password", {"email": email})


def link_in(mail):
    return re.search(r"http\S+", mail.body)[0]


def test_a_link_works_once_lifts_the_wait_and_signs_out_everywhere(
    ask, owner, client, client_as, mailoutbox
):
    elsewhere = client_as(owner)
    fail_five_times()
    ask("Owner@Example.com")
    link = link_in(mailoutbox[0])

    form = client.get(link)["Location"]
    assert "too common" in client.post(form, {f"new_password{n}": "password" for n in (1, 2)}).text
    assert client.post(form, {f"new_password{n}": NEW for n in (1, 2)})["Location"] == "/sign-in"

    assert [sign_in(each).status_code for each in (PASSWORD, NEW)] == [200, 302]
    assert "no longer works" in Client().get(link, follow=True).text
    assert elsewhere.get("/settings").status_code == 302


def test_answers_and_limits_are_the_same_with_and_without_an_account(ask, mailoutbox):
    for email in ("owner@example.com", "nobody@example.com"):
        answers = [ask(email) for _ in range(4)]

        assert [answer.get("Location") for answer in answers[:3]] == ["/reset-password/sent"] * 3
        assert answers[3].status_code == 429
        assert "The limit is 3 links an hour" in answers[3].text
    assert [mail.to for mail in mailoutbox] == [["owner@example.com"]] * 3


def test_one_visitor_cannot_ask_for_everyone(ask):
    statuses = [ask(f"user{number}@example.com").status_code for number in range(11)]

    assert statuses == [302] * 10 + [429]


@pytest.mark.parametrize(
    ("url", "start"),
    [("", "https://sayso.example/"), ("https://crm.example:8443", "https://crm.example:8443/")],
)
def test_a_link_ignores_the_host_header(ask, settings, mailoutbox, url, start):
    settings.SITE_URL, settings.ALLOWED_HOSTS = url, ["*", "localhost", "sayso.example"]
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")

    ask("owner@example.com", HTTP_HOST="forged.example:99")

    assert link_in(mailoutbox[0]).startswith(start)


def test_without_mail_the_page_names_the_command(ask, settings, client, mailoutbox):
    settings.MAIL_IS_SET_UP = False

    assert "sayso password" in client.get("/reset-password").text
    assert "sayso password" in ask("owner@example.com").text
    assert not mailoutbox


def test_the_current_password_cannot_be_guessed_from_a_session(owner, client_as):
    client = client_as(owner)

    statuses = [client.post("/settings", {"old_password": "no"}).status_code for _ in range(11)]

    assert statuses == [200] * 10 + [429]
