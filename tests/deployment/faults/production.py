"""A server, a worker, PostgreSQL and Redis that a test may crash, and an author who uses them."""

import html
import re
import uuid
from contextlib import contextmanager
from dataclasses import dataclass

import httpx2
import psycopg
from websockets.sync.client import connect

from tests import services
from tests.any_model import TABLES_ONLY, AnyModel
from tests.conftest import PASSWORD
from tests.installation import Installation, installed
from tests.services import Server, wait_for

EMAIL = "owner@example.com"
ROWS = 6_000  # More than one batch.
BUSY = ("queued", "reading", "running")

PAUSE = """
CREATE OR REPLACE FUNCTION pause() RETURNS trigger LANGUAGE plpgsql AS
$$ BEGIN PERFORM pg_advisory_xact_lock_shared(TG_ARGV[0]::int); RETURN NEW; END $$
"""
WAITING = "SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND objid = %s AND NOT granted"


@dataclass
class Production:
    sayso: Installation
    postgresql: Server
    redis: Server
    model: AnyModel

    def query(self, sql, *values):
        """Across organisations, and past what the API hides."""
        with psycopg.connect(self.postgresql.url.replace("sayso@", "admin@")) as admin:
            return admin.execute(sql, values or None).fetchall()

    def count(self, rows):
        return self.query(f"SELECT count(*) FROM {rows}")[0][0]

    @property
    def record_tables(self):
        return {
            name
            for [name] in self.query("SELECT tablename FROM pg_tables WHERE tablename ~ '^obj_'")
        }

    def pause(self, write, when="true"):
        """Hold whoever makes this write, in the middle of their transaction."""
        return Pause(self, write, when)


class Pause:
    """A trigger that waits for a lock of ours. It stays, and does nothing once that has gone."""

    def __init__(self, production, write, when):
        self.production, self.key = production, uuid.uuid4().int % 2**31
        self.connection = psycopg.connect(production.postgresql.url, autocommit=True)
        self.connection.execute(
            f"SELECT pg_advisory_lock({self.key}); {PAUSE};"
            f"CREATE TRIGGER pause_{self.key} BEFORE {write} FOR EACH ROW WHEN ({when})"
            f" EXECUTE FUNCTION pause({self.key})"
        )

    def wait(self):
        wait_for(lambda: self.production.query(WAITING, self.key), "the work to reach its pause")

    def close(self):
        self.connection.close()


@contextmanager
def in_production(folder, model):
    with services.postgresql_server() as postgresql, services.redis_server() as redis:
        env = {"DATABASE_URL": postgresql.url, "REDIS_URL": redis.url, "SAYSO_LEASE_SECONDS": "8"}
        with installed(folder, **env, **model.environment) as sayso:
            yield Production(sayso, postgresql, redis, model)


class Author:
    """One person, with a token and signed in."""

    def __init__(self, sayso):
        self.sayso = sayso
        self.pages = httpx2.Client(base_url=sayso.url, timeout=90, trust_env=False)
        self.pages.get(link := sayso.first_account_link)
        place = {"name": "Acme", "time_zone": "UTC", "locale": "en_GB", "currency": "GBP"}
        form = {f"organisation-{name}": value for name, value in place.items()}
        self.submit(
            link, **form, name="Owner", email=EMAIL, password=PASSWORD, password_again=PASSWORD
        )
        self.api = sayso.api(EMAIL)

    def submit(self, path, **form):
        token = {"csrfmiddlewaretoken": self.pages.cookies["csrftoken"]}
        answer = self.pages.post(path, data=form | token)
        assert answer.is_redirect, words_in(answer)

    def reads(self, path):
        return words_in(self.pages.get(path, follow_redirects=True))

    def get(self, path):
        return self.api.get(path).raise_for_status().json()

    def post(self, path, **body):
        body = {"request_id": str(uuid.uuid4()), **body}
        return self.api.post(path, json=body).raise_for_status().json()

    def settled(self, path):
        def idle():
            now = self.get(path)
            return now.get("turn", now)["status"] not in BUSY and now

        return wait_for(idle, f"the work on {path} to end", seconds=120)

    def describe(self, prompt=TABLES_ONLY, type="workspace"):
        body = {"type": type, "prompt": prompt, "creation_key": str(uuid.uuid4())}
        return f"/designs/{self.api.post('/designs', json=body).raise_for_status().json()['id']}"

    def planned(self, *brief):
        design = self.settled(path := self.describe(*brief))
        assert design["gate"]["type"] == "plan", design
        return path

    def approve(self, path):
        return self.post(f"{path}/confirm", gate_id=self.get(path)["gate"]["id"])

    def upload(self, more=""):
        rows = "".join(f"Person {n},{n}\n" for n in range(ROWS))
        return self.api.post(
            "/imports", files={"files": ("people.csv", f"Name,Visits\n{rows}{more}")}
        )

    def reviewed(self, more=""):
        path = f"/imports/{self.upload(more).raise_for_status().json()['id']}"
        assert self.settled(path)["status"] == "review"
        return path

    def run_import(self, path):
        return self.api.post(f"{path}/confirm", json={}).raise_for_status().json()

    def records(self, workspace_id):
        """How many each table has."""
        path = f"/workspaces/{workspace_id}"
        slugs = [table["slug"] for table in self.get(path)["objects"]]
        return [self.get(f"{path}/objects/{slug}/records?limit=1")["count"] for slug in slugs]

    @property
    def workspaces(self):
        return self.get("/workspaces")["count"]

    def socket(self, path):
        token = {"Authorization": self.api.headers["Authorization"]}
        url = f"ws://127.0.0.1:{self.sayso.port}/api/v1{path}"
        return connect(url, additional_headers=token, proxy=None)


def words_in(page):
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", page.text)).split())
