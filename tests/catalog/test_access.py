import pytest

from catalog.actions.review import publish, reject, unpublish
from catalog.actions.submit import withdraw
from tests.catalog.helpers import TEMPLATES, install, share, slugs


@pytest.fixture(params=["pending", "rejected", "withdrawn", "unpublished"])
def hidden(request, pending, owner, admin):
    if request.param == "rejected":
        return reject(pending, "Too airy", reviewer=admin.user)
    if request.param == "withdrawn":
        return withdraw(pending, actor=owner)
    if request.param == "unpublished":
        return unpublish(publish(pending, reviewer=admin.user), reviewer=admin.user)
    return pending


def test_an_outsider_cannot_tell_that_a_hidden_template_exists(hidden, outsider, api_as, client_as):
    api, client, slug = api_as(outsider), client_as(outsider), hidden.slug
    answers = [
        api.get(f"{TEMPLATES}/{slug}"),
        api.get(f"{TEMPLATES}/{slug}/export"),
        api.get(f"{TEMPLATES}/{slug}/clashes"),
        api.patch(f"{TEMPLATES}/{slug}/withdraw"),
        install(api, slug),
        *(client.get(f"/templates/{slug}{page}") for page in ("", "/export", "/install")),
        *(client.post(f"/templates/{slug}/{page}") for page in ("withdraw", "install")),
    ]
    assert {answer.status_code for answer in answers} == {404}
    assert not any(b"Zeppelin" in answer.content for answer in answers)
    for listing in ("?limit=500", "?q=zeppelin", "/suggestions?q=zeppelin+tours", "/shared"):
        assert slug not in slugs(api.get(TEMPLATES + listing))
    for page in ("?q=zeppelin+tours", "/suggestions?prompt=zeppelin+tours", "/shared"):
        assert slug not in client.get(f"/templates{page}").text


def test_its_organisation_and_super_admins_see_it_but_cannot_install_it(
    hidden, viewer, owner, admin, api_as, client_as
):
    for member in (viewer, owner, admin):
        seen = api_as(member).get(f"{TEMPLATES}/{hidden.slug}").json()
        assert (seen["status"], seen["provenance"]["sharer"]) == (hidden.status, owner.user.email)
        assert hidden.get_status_display() in client_as(member).get(hidden.get_absolute_url()).text
        assert install(api_as(member), hidden.slug).status_code == 404


def test_a_published_template_does_not_say_who_shared_it(published, outsider, api_as, client_as):
    api = api_as(outsider)
    answers = [
        api.get(f"{TEMPLATES}/{published.slug}"),
        api.get(f"{TEMPLATES}/{published.slug}/export"),
        client_as(outsider).get(published.get_absolute_url()),
    ]
    for answer in answers:
        assert "Zeppelin tours" in answer.text
        assert not any(s in answer.text for s in ("owner@example", "Acme", published.origin_key))


@pytest.mark.parametrize("decision", ["publish", "reject", "unpublish"])
def test_only_super_admins_decide(pending, api, decision):
    assert api.get(f"{TEMPLATES}/pending").status_code == 403
    assert api.patch(f"{TEMPLATES}/{pending.slug}/{decision}", {"reason": "x"}).status_code == 403


def test_only_editors_of_its_organisation_withdraw_it(published, viewer, outsider, editor, api_as):
    url = f"{TEMPLATES}/{published.slug}/withdraw"
    assert [api_as(member).patch(url).status_code for member in (viewer, outsider)] == [403, 403]
    assert [api_as(editor).patch(url).json()["status"] for _ in range(2)] == ["withdrawn"] * 2


def test_viewers_neither_share_nor_install_nor_import(workspace, viewer, api_as, client_as):
    api, client = api_as(viewer), client_as(viewer)
    answers = [
        api.post(f"/api/v1/workspaces/{workspace.pk}/share"),
        api.post(f"{TEMPLATES}/import", {}),
        install(api, "clinic"),
        client.get(f"/workspaces/{workspace.pk}/share"),
        client.get("/templates/import"),
        client.get("/templates/clinic/install"),
    ]
    assert {answer.status_code for answer in answers} == {403}


def test_an_old_address_leads_to_the_version_that_replaced_it(
    published, workspace, owner, admin, outsider, api_as, client_as
):
    newer = publish(share(workspace, owner), reviewer=admin.user)
    assert client_as(outsider).get(published.get_absolute_url()).url == newer.get_absolute_url()
    refused = install(api_as(outsider), published.slug)
    assert (refused.status_code, refused.json()["details"]) == (404, {"replaced_by": newer.slug})


@pytest.mark.parametrize("slug", ["nothing", "a%00b", "%F0%9F%8E%88", "x" * 300])
def test_an_address_that_names_nothing_is_404(api, slug):
    assert api.get(f"{TEMPLATES}/{slug}").status_code == 404


def test_visitors_are_sent_to_sign_in(db, client):
    for page in ("", "/suggestions", "/shared", "/import", "/clinic", "/clinic/export"):
        assert client.get(f"/templates{page}").url.startswith("/sign-in")
    assert client.get(TEMPLATES).status_code == 401
