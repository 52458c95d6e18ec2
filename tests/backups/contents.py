"""An installation with something of everything, and what the API says of it."""

import hashlib
import random
from unittest import mock

from django.core.files.uploadedfile import SimpleUploadedFile
from rest_framework.test import APIClient

from builder.agents.connecting.models import Secret
from builder.records import indexing, sql, writing
from builder.records.fields import FIELD_TYPES
from builder.records.models import AskedIndex
from studio.accounts.models import Member, Organisation, Role
from studio.accounts.tenancy import across_organisations, acting_for
from studio.accounts.tokens import issue_token
from studio.engines import registry
from studio.outbound.secrets import unseal
from studio.references.uploads import save_upload
from tests.agents.demos.examples import scripted
from tests.conftest import PASSWORD, seat
from tests.isolation import routes
from tests.isolation.world import make_world
from tests.records import plans
from tests.records.imports import helpers as importing

EMAIL = "author@example.com"
# These hold the time of asking, or depend on it.
CHANGING = ("/usage", "/export", "/home", "/suggestions", "/schema", "/docs")
TEXTS = ["", "Zoë", "a\tb\\N", "\\.", 'it\'s "so"', "100%s", "東京 🙂", "NULL", "007", "1e3"]
VALUES = {
    "text": TEXTS,
    "long_text": [*TEXTS, "two\nlines\r\nthree\u2028four", "x" * 5_000],
    "number": ["0", "-0.000001", "999999999999.999999"],
    "currency": ["0.10", "-12.05"],
    "date": ["1900-01-01", "2024-02-29", "9000-12-31"],
    "datetime": ["1969-12-31T23:59:59Z", "2026-03-29T01:30:00+05:45", "2026-01-01T00:00:00Z"],
    "checkbox": [True, False],
    "select": ["Red", "Grün"],
    "multi_select": [["Red"], ["Red", "Grün"]],
}
NOT_TYPED = ("file", "serial_number", "calculation", "smart_catalog", "belongsTo", "hasMany")


def client(token):
    api = APIClient(HTTP_HOST="localhost", raise_request_exception=False)
    api.default_format = "json"
    api.credentials(HTTP_AUTHORIZATION=f"Bearer {token}")
    return api


def fill():
    """Returns the notes that `read` and `carry_on` need."""
    organisation = Organisation.objects.create(name="Acme", time_zone="Europe/Berlin")
    author, engine = seat(organisation, EMAIL, Role.OWNER), scripted()
    with (
        acting_for(organisation),
        mock.patch.object(registry, "open_session", lambda *choice, **more: engine.session()),
    ):
        token = issue_token(author, "Backups")
        world = make_world(author, client(token))
        notes = _every_type(author, random.Random(7))
    readable = [route.path for route in routes.listed() if route.method == "GET"]
    paths = [
        path.format(**world)
        for path in readable
        if path.startswith("/api/v1/") and not any(part in path for part in CHANGING)
    ]
    paths += [f"/p/{world['page_link']}", *notes.pop("paths")]
    return notes | {"token": token, "paths": paths}


def read(notes):
    api = client(notes["token"])
    return {path: _body(api.get(path)) for path in notes["paths"]}


def carry_on(notes):
    """What reading cannot show: counters, links, indexes, undoing, the password and secrets."""
    api, things = client(notes["token"]), f"{notes['workspace']}/objects/thing/records"
    made = api.post(things, {"values": {"text": "Later"}}).json()
    assert made["id"] == int(made["values"]["serial"]) == notes["deleted"] + 1, made

    linking = next(r for r in api.get(things).json()["results"] if r["values"]["parent"])
    assert api.delete(f"{things}/{linking['values']['parent']}").status_code < 300
    assert api.get(f"{things}/{linking['id']}").json()["values"]["parent"] is None

    assert api.post(f"{notes['import']}/undo").status_code == 200
    people = api.get(f"{notes['workspace']}/objects/person/records").json()["results"]
    assert [(p["values"]["name"], p["values"]["member"]) for p in people] == [("Ada", False)]

    with across_organisations():
        assert unseal(Secret.objects.get().sealed) == "hush"
        assert Member.objects.get(user__email=EMAIL).user.check_password(PASSWORD)
        asked = AskedIndex.objects.earliest("pk")
    names = "SELECT name FROM sqlite_master" if sql.is_sqlite() else "SELECT relname FROM pg_class"
    wanted = {(asked.sql_name,), (f"obj_{asked.table_id}_samples",)}
    assert wanted <= set(sql.fetch(names))
    if not sql.is_sqlite():  # With no organisation set, row-level security shows nothing.
        assert sql.fetch(f"SELECT count(*) FROM obj_{asked.table_id}") == [(0,)]


def _every_type(author, dice):
    typed = [key for key in FIELD_TYPES if key not in NOT_TYPED]
    options = {"options": ["Red", "Grün"]}
    hook = {"type": "call_webhook", "url": "https://example.com/hook"}
    built = plans.Built(
        plans.plan(
            plans.table(
                "Thing",
                *(plans.field(key, key, **(options if "select" in key else {})) for key in typed),
                plans.field("file", "file"),
                plans.field("serial", "serial_number"),
                plans.formula("twice", "{currency} * 2"),
            ),
            plans.table("Person", plans.field("name"), plans.field("member", "checkbox")),
            plans.table("Never", plans.field("name")),
            links=[
                plans.link("parent", "Thing", "Thing"),
                plans.link("peers", "Thing", "Thing", "hasMany"),
            ],
            rules=[plans.rule("Tell", "Never", plans.created(), hook)],
        ),
        author,
    )
    upload, ids = save_upload(SimpleUploadedFile("a.bin", bytes(range(256))), actor=author), []
    for _ in range(30):
        values = {k: dice.choice([None, *VALUES.get(k, [FIELD_TYPES[k].sample])]) for k in typed}
        values |= {"parent": dice.choice([None, *ids]), "peers": dice.sample(ids, len(ids) // 9)}
        ids.append(built.add("thing", file=dice.choice([None, str(upload.pk)]), **values).id)
    writing.delete_record(built["thing"], ids[-1], actor=author)
    indexing.keep_index(built.workspace.pk, built["thing"].id, f"-{built['thing'].title.id},id")
    built.add("person", name="Ada")
    people = "name,member\nAda,yes\nBo,no\n"
    job = importing.read(author, people, built.workspace, "person")
    assert importing.finish(job, Person="0").updated == 1
    workspace = f"/api/v1/workspaces/{built.workspace.pk}"
    things, rule = f"{workspace}/objects/thing", built["thing"].schema.rules[0]
    return {
        "workspace": workspace,
        "import": f"/api/v1/imports/{job.uid}",
        "deleted": ids[-1],
        "paths": [
            workspace,
            f"{things}/records",
            f"{things}/records?sort=-datetime",
            f"{things}/records?search=zoe&filter[checkbox]=true",
            f"{workspace}/objects/person/records",
            f"{workspace}/rules/rule_{rule.id}/secret",
            f"/api/v1/uploads/{upload.pk}",
        ],
    }


def _body(response):
    assert response.status_code < 500, response.request["PATH_INFO"]
    if response.get("Content-Type") == "application/json":
        body = response.json()
    elif response.streaming:
        body = hashlib.sha256(response.getvalue()).hexdigest()
    else:
        body = "Wild Stem" in response.content.decode()  # Markup changes between releases.
    return {"status": response.status_code, "body": body}
