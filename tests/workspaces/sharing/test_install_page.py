import pytest

from builder.records.models import Workspace
from tests.catalog.helpers import build, zeppelins


@pytest.fixture
def send(published, owner, client_as):
    client = client_as(owner)

    def post(**form):
        return client.post(f"/templates/{published.slug}/install", {"creation_key": "k"} | form)

    return post


def table_names(workspace):
    return list(workspace.tables.order_by("pk").values_list("name", flat=True))


def test_sending_the_form_twice_installs_once(send):
    first, second = (send(situation="new:", name="Mine") for _ in range(2))
    assert first["Location"] == second["Location"]
    assert Workspace.objects.filter(name="Mine").count() == 1


def test_clashes_that_were_not_on_the_page_are_shown_before_anything_is_installed(send, workspace):
    shown = send(situation="new:", name="Mine", destination=workspace.pk)
    assert (shown.status_code, 'value="Flight 2"' in shown.text) == (409, True)
    assert len(table_names(workspace)) == 3


def test_each_clash_is_resolved_as_the_person_chose(send, workspace):
    form = {"destination": workspace.pk, "situation": f"{workspace.pk}:0,1,2", "clash_0": "reuse"}
    refused = send(**form, name_1="Charter", name_2="charter")
    assert refused.status_code == 400
    assert all(text in refused.text for text in ("two tables called", 'value="Charter"'))

    assert send(**form, name_1="Charter", name_2="Job").status_code == 303
    assert table_names(workspace)[3:] == ["Charter", "Job"]


def test_a_table_that_cannot_be_reused_says_so_before_it_is_chosen(published, owner, client_as):
    stage = {"name": "stage", "type": "select", "options": ["Open", "Shut"]}
    tables = [{"name": "Flight", "fields": [stage]}, {"name": "Chore"}]
    ours = build(owner, {"template_name": "Ours", "objects": tables})
    page = client_as(owner).get(f"/templates/{published.slug}/install", {"destination": ours.pk})
    assert page.text.count("Yours does not fit") == 1
    assert "“Landed” is not one of the options" in page.text


def test_a_workspace_that_is_gone_is_404(send):
    assert send(destination="gone").status_code == 404


def test_destinations_are_listed_by_name(published, owner, client_as):
    for name in ("Yachts", "balloons", "Canoes"):
        build(owner, zeppelins(name))

    shown = client_as(owner).get(f"/templates/{published.slug}/install").context["workspaces"]

    assert [each.name for each in shown] == ["balloons", "Canoes", "Yachts", "Zeppelin tours"]
