import pytest
from django.core.management import call_command


@pytest.mark.parametrize("header", [None, "Bearer wrong", "Basic abc"])
def test_a_request_without_a_valid_token_gets_401(db, client, header):
    response = client.get("/api/v1/designs", headers={"Authorization": header} if header else {})

    assert response.status_code == 401
    assert response.json().keys() == {"code", "message"}


def test_a_signed_in_browser_is_no_token(client_as, owner):
    assert client_as(owner).get("/api/v1/designs").status_code == 401


@pytest.mark.parametrize("path", ["/api/v1/nothing", "/api/v1/designs/", "/api/v1/designs/12"])
def test_an_unknown_route_is_an_error_in_json(api, path):
    assert api.get(path).json()["code"] == "not_found"


@pytest.mark.parametrize(
    ("body", "status"),
    [(b"{", 400), (b"[]", 400), (b"\xff", 400), (b"[" * 100_000, 400), (b" " * 3_000_000, 413)],
    ids=["cut off", "a list", "not text", "too deep", "too large"],
)
def test_a_body_that_is_no_json_object_is_refused(api, body, status):
    response = api.post("/api/v1/designs", body, content_type="application/json")

    assert response.status_code == status
    assert "request" in response.json()["message"]


@pytest.mark.parametrize("query", ["limit=0", "limit=501", "limit=ten", "offset=-1"])
def test_paging_that_makes_no_sense_is_refused(api, query):
    response = api.get(f"/api/v1/designs?{query}")

    assert response.status_code == 400
    assert query.split("=")[1] in response.json()["message"]


def test_health_needs_no_token(client):
    health = client.get("/healthz").json()

    assert health["status"] == "ok"
    assert (health["engine"]["name"], health["engine"]["ready"]) == ("none", False)


def test_the_openapi_schema_is_valid_and_complete(db, tmp_path):
    path = tmp_path / "schema.yml"

    call_command("spectacular", "--validate", "--fail-on-warn", "--file", str(path))

    assert "/api/v1/designs/{design_id}/confirm" in path.read_text()
