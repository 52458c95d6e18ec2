import pytest

from builder.records import saved_views
from studio.accounts.actions import remove_member
from tests.conversations.test_streaming import bearer, cookie, hear

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_viewer_hears_of_writes_and_of_changed_views(crm, owner, viewer, client_as):
    path, headers = f"/workspaces/{crm.workspace.pk}/socket", cookie(client_as(viewer))

    before, after = hear(path, headers, 2, lambda: crm.add("task", title="Call"))
    assert after["objects"] == before["objects"] | {"task": before["objects"]["task"] + 1}
    assert after["version"] != before["version"]

    _, last = hear(path, headers, 2, lambda: saved_views.create_view(crm["task"], {}, actor=owner))
    assert last["structure"] != after["structure"]


def test_outsiders_visitors_and_other_sites_hear_nothing(crm, owner, outsider, client_as):
    path = f"/api/v1/workspaces/{crm.workspace.pk}/socket"

    assert hear(path, bearer(outsider), 1) == [4404]
    assert hear(path, {}, 1) == [4401]
    assert hear(path, cookie(client_as(owner), "http://elsewhere.example"), 1) == [4401]


@pytest.mark.parametrize("by_token", [True, False])
def test_a_member_who_is_removed_loses_the_socket(crm, owner, editor, client_as, by_token):
    headers = bearer(editor) if by_token else cookie(client_as(editor))

    def remove_then_write():
        remove_member(editor.pk, actor=owner)
        crm.add("task", title="Secret")

    assert hear(f"/workspaces/{crm.workspace.pk}/socket", headers, 2, remove_then_write)[1] == 4401
