"""PostgreSQL alone keeps organisations apart here: each query leaves out its filter."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, nullcontext

import psycopg
import pytest
from django.db import DatabaseError, connection, models, transaction

from builder.records import live, reading, sql, tasks
from builder.records.models import Workspace
from studio.accounts.models import Member
from studio.accounts.tenancy import across_organisations, acting_for
from tests.conversations.test_streaming import bearer, hear
from tests.records.plans import Built, field, plan, sales, table

pytestmark = pytest.mark.skipif(connection.vendor != "postgresql", reason="Needs PostgreSQL.")
committing = pytest.mark.django_db(transaction=True)


@pytest.fixture
def ours(owner, settings):
    settings.WORK_RUNNER = "tests.conversations.helpers.IdleRunner"
    return Built(sales(), owner)


@pytest.fixture
def theirs(outsider, ours):
    with acting_for(outsider.organisation):
        return Built(sales(), outsider)


def count(name):
    return sql.fetch(f"SELECT COUNT(*) FROM {name}")[0][0]


def refused(statement):
    try:
        with transaction.atomic():
            sql.run(statement)
    except DatabaseError as error:
        return "row-level security" in str(error)
    return False


@pytest.fixture
def trespass(ours, theirs):
    """Reads and writes with no filter, and notes what they reached. All should be True."""
    with across_organisations():
        own, deals = ours["deal"].sql_name, theirs["deal"].sql_name
        junction = theirs["deal"].field("watchers").junction
    other = theirs.workspace.organisation_id

    def attempt(*ignored):
        with connection.cursor() as cursor:
            cursor.execute(f"UPDATE {deals} SET sample = FALSE")
            updated = cursor.rowcount
            cursor.execute(f"DELETE FROM {junction}")
            deleted = cursor.rowcount
        everyones = models.QuerySet(Workspace)
        attempt.found = {
            "reads its own": count(own) == 1 and list(everyones) == [ours.workspace],
            "reads no records or links": count(deals) == count(junction) == 0,
            "reads no members": not Member.objects.filter(organisation=other).exists(),
            "changes no records": updated == deleted == 0,
            "renames only its own": everyones.update(name="Mine") == 1,
            "adds no links": refused(f"INSERT INTO {junction} VALUES ({other}, 1, 1)"),
            "gives nothing away": refused(f"UPDATE records_workspace SET organisation_id={other}"),
        }

    return attempt


def after(first, real):
    return lambda *args, **more: (first(), real(*args, **more))[1]


def test_a_request_reaches_only_its_organisation(trespass, ours, api, monkeypatch):
    monkeypatch.setattr(reading, "find", after(trespass, reading.find))

    with acting_for(None):
        assert api.get(ours.url("deal")).status_code == 200

    assert all(trespass.found.values()), trespass.found


@committing
def test_a_socket_reaches_only_its_organisation(trespass, ours, owner, monkeypatch):
    monkeypatch.setattr(live, "state_of", after(trespass, live.state_of))

    with acting_for(None):
        hear(f"/api/v1/workspaces/{ours.workspace.pk}/socket", bearer(owner), 1)

    assert all(trespass.found.values()), trespass.found


def test_a_task_reaches_only_its_organisation(trespass, ours, monkeypatch):
    monkeypatch.setattr(tasks, "run_date_rules", trespass)

    with acting_for(None):
        tasks.check_dates.apply([str(ours.workspace.pk)], throw=True)

    assert all(trespass.found.values()), trespass.found


@committing
def test_each_way_of_running_a_statement_is_held_to_the_scope(ours, owner, outsider):
    name = ours["client"].sql_name

    def reached():
        with connection.cursor() as cursor:
            cursor.executemany(f"UPDATE {name} SET sample = sample WHERE id = %s", [[1], [2]])
            updated = cursor.rowcount
            with cursor.copy(f"COPY {name} TO STDOUT") as copy:
                copied = len(list(copy.rows()))
        return count(name), updated, copied, len(list(Member.objects.iterator()))

    for block in (nullcontext, transaction.atomic):
        with block():
            assert reached() == (2, 2, 2, 1)
            with across_organisations():
                assert reached() == (2, 2, 2, 2)
            with acting_for(outsider.organisation):
                assert reached() == (0, 0, 0, 1)
            with acting_for(None):
                assert reached() == (0, 0, 0, 0)


@committing
def test_no_scope_comes_back_with_a_rollback_or_stays_on_a_connection(owner, outsider):
    with transaction.atomic():
        with across_organisations():
            count("accounts_member")
            point = transaction.savepoint()
        count("accounts_member")
        with pytest.raises(DatabaseError), transaction.atomic():
            sql.run("SELECT 1 / 0")
        transaction.savepoint_rollback(point)
        assert count("accounts_member") == 1
    with across_organisations():
        assert count("accounts_member") == 2

    bare = psycopg.ClientCursor(connection.connection)
    assert bare.execute("SELECT COUNT(*) FROM accounts_member").fetchone() == (0,)


@committing
def test_threads_that_share_the_pool_each_see_their_own(owner, outsider):
    def look(member):
        with acting_for(member and member.organisation), closing(connection):
            return list(Member.objects.all())

    asking = [owner, outsider, None] * 20
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(look, asking)) == [[each] if each else [] for each in asking]


@committing
def test_pooled_connections_that_the_server_has_closed_are_replaced(owner):
    idle = [connection.pool.getconn() for _ in range(6)]
    for each in idle:
        sql.run("SELECT pg_terminate_backend(%s, 10000)", [each.info.backend_pid])
        connection.pool.putconn(each)
    with psycopg.connect(**connection.get_connection_params()) as other:
        just_used = connection.connection.info.backend_pid
        connection.close()
        other.execute("SELECT pg_terminate_backend(%s, 10000)", [just_used])

    for _ in range(10):
        assert count("accounts_member") == 1
        connection.close()


@committing
def test_a_connection_is_retired_before_it_has_seen_every_table(monkeypatch):
    monkeypatch.setattr("config.db.postgresql.base.MOST_LOANS", 1)
    connection.ensure_connection()
    used = connection.connection

    connection.close()

    assert used.closed
    assert count("accounts_member") == 0


def test_a_policy_leaves_nothing_in_a_plan_and_keeps_no_index_from_use(owner):
    """`substr` and `lower` are not leakproof, so any test that was left would come before them."""
    people = Built(plan(table("Person", field("name"), field("city"))), owner)["person"]
    city = people.field("city")
    lookup, (order, _) = city.kind.lookup_sql(city), city.kind.order_sql(city)
    sql.run("SET LOCAL enable_seqscan = off")

    for expression in (lookup, order):
        sql.run(f"CREATE INDEX ON {people.sql_name} (({expression}))")
        lines = sql.fetch(f"EXPLAIN SELECT id FROM {people.sql_name} WHERE {expression} = 'a'")
        assert "Index Cond" in str(lines)
        assert "Filter" not in str(lines)
