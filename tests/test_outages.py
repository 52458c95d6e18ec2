"""What counts as an outage of SQLite. tests/deployment/faults stops a real PostgreSQL."""

import sqlite3

import pytest
from django.db import connection

from studio.outages import is_outage


def error_of(*statements):
    database = sqlite3.connect(":memory:")
    with pytest.raises(sqlite3.OperationalError) as caught:
        database.executescript(";".join(statements))
    database.close()
    return caught.value


def test_a_mistaken_query_is_no_outage(db):
    with pytest.raises(Exception, match="nowhere") as caught, connection.cursor() as cursor:
        cursor.execute("SELECT * FROM nowhere")

    assert not is_outage(caught.value)


def test_a_full_database_is_a_503_that_says_what_to_do(api, monkeypatch):
    def full(*given):
        raise error_of("PRAGMA max_page_count = 1", "CREATE TABLE notes (text)")

    monkeypatch.setattr("builder.records.imports.api.list_imports", full)
    api.raise_request_exception = False

    refused = api.get("/api/v1/imports")

    assert (refused.status_code, refused.json()["code"]) == (503, "unavailable")
    assert "Try again in a minute" in refused.json()["message"]
