import pytest
from django.contrib.admin import site
from django.urls import reverse

from studio.accounts.models import Token
from studio.accounts.tenancy import across_organisations
from studio.accounts.tokens import issue_token
from tests.conversations.helpers import design_at_gate

OWN_PAGES = ["index", "engines", "import-template"]
ROW_PAGES = ["change", "history", "delete"]


@pytest.fixture
def pages(pending, owner):
    """Every page of every model, whether or not the admin offers it."""
    issue_token(owner, "Zapier")
    design_at_gate(owner, "share", {})
    found = [reverse(f"admin:{name}") for name in OWN_PAGES]
    found.append(reverse("admin:export-template", args=[pending.pk]))
    found.append(reverse("admin:auth_user_password_change", args=[owner.user_id]))
    for model in site._registry:
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        with across_organisations():
            row = model._default_manager.last()
        listing = reverse(f"{name}_changelist")
        found += [
            listing,
            f"{listing}?q=a'%25",
            reverse("admin:app_list", args=[model._meta.app_label]),
        ]
        found.append(reverse(f"{name}_add"))
        if row:
            found += [reverse(f"{name}_{page}", args=[row.pk]) for page in ROW_PAGES]
    return found


def test_every_page_works_or_is_not_offered_and_none_shows_a_secret(pages, admin, owner, client_as):
    client = client_as(admin)
    answers = {url: client.get(url) for url in pages}
    shown = "".join(answer.text for answer in answers.values())
    for url, answer in answers.items():
        if answer.status_code != 200:
            assert (answer.status_code, url.split("/")[-2] in ("add", "delete")) == (403, True), url
            assert f'href="{url}' not in shown
    assert "Sayso admin" in shown
    assert Token.objects.get().digest[:12] not in shown
    assert owner.user.password.split("$")[-1][:6] not in shown


def test_nobody_else_gets_in(pages, owner, client_as, client):
    for visitor in (client_as(owner), client):
        assert {visitor.get(url).url.split("?")[0] for url in pages} == {"/admin/login/"}
    assert client_as(owner).get("/admin/", follow=True).status_code == 403
    assert client.get("/admin/", follow=True).redirect_chain[-1][0] == "/sign-in?next=/admin/"


@pytest.mark.parametrize("model", ["catalog/template", "conversations/turn", "accounts/user"])
def test_every_column_sorts(pages, admin, client_as, model):
    client = client_as(admin)
    assert {client.get(f"/admin/{model}/?o={n}").status_code for n in range(1, 7)} == {200}
