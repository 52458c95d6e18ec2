"""The API and the pages."""

import pytest

from builder.records.imports.models import Import
from tests.records.imports import helpers as h

FILE = "Name,Due,Size\nAnn,01/02/2024,1\nBo,03/04/2024,big\n"


def test_an_import_goes_from_upload_to_undo_through_the_api(api):
    sent = api.post("/api/v1/imports", {"files": [h.upload("a.csv", FILE)]}, format="multipart")
    assert (sent.status_code, sent.json()["status"]) == (202, "reading")
    url, job = f"/api/v1/imports/{sent.json()['id']}", Import.objects.get()
    assert api.post(f"{url}/confirm", {}).status_code == 409
    h.worked(job)

    review = api.get(url).json()
    review["plan"]["objects"][0]["fields"][2]["type"] = "number"
    answer = {"question_id": review["questions"][0]["id"], "values": ["ymd"]}
    assert "“ymd”" in api.post(f"{url}/confirm", {"answers": [answer]}).json()["message"]
    body = {"plan": review["plan"], "answers": [answer | {"values": ["dmy"]}]}
    assert api.post(f"{url}/confirm", body).json()["status"] == "running"
    assert api.post(f"{url}/confirm", body).status_code == 409
    h.worked(job)

    done = api.get(url).json()
    assert (done["status"], done["created"], done["rejected"], done["error"]) == (
        "done",
        1,
        1,
        None,
    )
    [table] = api.get(f"/api/v1/workspaces/{done['workspace_id']}").json()["objects"]
    assert (table["source_file"], table["fields"][1]["source_column"]) == ("a.csv", "Due")
    assert b"is not a number" in api.get(f"{url}/rejected").getvalue()
    assert api.post(f"{url}/undo").json()["status"] == "undone"
    assert api.get("/api/v1/workspaces").json()["count"] == 0


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"source_column": "Nope"}, "no column “Nope”"),
        ({"type": "colour"}, "“colour” is not a type"),
        ({"name": "Due"}, "already has"),
    ],
)
def test_a_bad_plan_is_refused_and_the_review_goes_on(owner, api, change, cause):
    job = h.read(owner, FILE)
    job.plan["objects"][0]["fields"][0] |= change
    answer = api.post(f"/api/v1/imports/{job.uid}/confirm", {"plan": job.plan})
    assert (answer.status_code, cause in answer.json()["message"]) == (400, True)
    assert Import.objects.get().status == "review"


def test_outsiders_find_nothing_and_viewers_change_nothing(
    owner, viewer, outsider, api_as, client_as
):
    job = h.imported(owner, FILE)
    own, workspace = f"/imports/{job.uid}", f"/workspaces/{job.workspace_id}"
    for member, status in ((outsider, 404), (viewer, 403)):
        api, client = api_as(member), client_as(member)
        for action in ("confirm", "reread", "cancel", "undo"):
            assert api.post(f"/api/v1{own}/{action}", {}).status_code == status
        for action in ("review", "sheets/0", "cancel", "undo"):
            assert client.post(f"{own}/{action}").status_code == status
        body = {"files": [h.upload("a.csv", FILE)], "workspace_id": job.workspace_id}
        assert api.post("/api/v1/imports", body, format="multipart").status_code == status
        assert client.post(f"{workspace}/imports", body).status_code == status
    for path in (own, f"{own}/rejected", f"{workspace}/export"):
        assert api_as(outsider).get(f"/api/v1{path}").status_code == 404
        assert client_as(outsider).get(path).status_code == 404
    assert client_as(viewer).get(f"{workspace}/tables/data/export").status_code == 200


def test_the_review_form_renames_retypes_links_and_skips(owner, client_as):
    files = {"a.csv": "Name,Size,Pal,Junk\nAnn,1,Rex,x\n", "b.csv": "Name\nRex\n", "c.csv": FILE}
    job, client = h.read(owner, files), client_as(owner)
    form = {"name": "Mine", "name_0": "Owners", "name_1": "<Pets>", "destination_2": "skip"}
    form |= {"use_0_1": "rating", "name_0_1": "Stars", "use_0_2": "link:sheet_1", "use_0_3": "skip"}

    page = client.post(f"/imports/{job.uid}/review", form, follow=True).content.decode()
    assert "Link to &lt;Pets&gt;" in page
    client.post(f"/imports/{job.uid}/review", {"confirm": ""})

    job = h.worked(job)
    assert (job.workspace.name, [each["table"] for each in job.outcomes]) == (
        "Mine",
        ["Owners", "<Pets>"],
    )
    assert h.rows_of(h.table_of(job)) == [{"Name": "Ann", "Stars": "1", "Pal": "Rex"}]


def test_the_button_promises_every_row_only_while_none_is_left_out(owner, client_as):
    job, client = h.read(owner, "Name,Visits\nAnn,3\nBo,TBD\nCy,12\n"), client_as(owner)
    assert "Import 3 rows" in client.get(f"/imports/{job.uid}").text

    page = client.post(f"/imports/{job.uid}/review", {"use_0_1": "number"}, follow=True)

    assert "Import what fits of 3 rows" in page.text


def test_the_review_says_that_rules_will_not_run_and_maps_columns(owner, crm, client_as):
    job, client = h.read(owner, "Title,Cost\nNew one,3\n", crm.workspace, "deal"), client_as(owner)
    assert (
        "Rules will not run for these rows (Note a win)" in client.get(f"/imports/{job.uid}").text
    )
    form = {"use_0_1": "field:price", "answer_0.key": "add", "confirm": ""}
    client.post(f"/imports/{job.uid}/review", form)
    h.worked(job)
    assert h.column(crm["deal"], "total") == ["10.00", "6.00"]
