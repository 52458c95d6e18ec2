"""Which tables row-level security covers."""

from fnmatch import fnmatch

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection, models
from django.test.utils import isolate_apps

from builder.records import sql
from studio.accounts import row_security
from studio.accounts.models import Member
from studio.accounts.tenancy import acting_for
from tests.records.plans import Built, sales

on_postgresql = pytest.mark.skipif(connection.vendor != "postgresql", reason="Needs PostgreSQL.")

# A table is listed by its whole name or by its start, with the reason that it has no policy.
OPEN = {
    "accounts_organisation": "A name and settings, read to find out whose work something is.",
    "accounts_user": "One account may have seats in several organisations.",
    "accounts_user_*": "Django's permissions, which are a user's.",
    "accounts_setuplink": "It is used before there is any organisation.",
    "catalog_template": "One catalog serves every organisation.",
    "catalog_event": "The catalog's review log.",
    "limits_servertally": "Counts attempts by people who are not signed in.",
    "auth_*": "Django's permissions.",
    "axes_*": "Attempts to sign in.",
    "django_*": "Sessions, migrations, content types and the super-admins' log.",
}


def unexplained(tables):
    return sorted(table for table in tables if not any(fnmatch(table, name) for name in OPEN))


def test_every_model_has_a_policy_or_a_reason():
    tables = {model._meta.db_table for model in apps.get_models(include_auto_created=True)}
    unguarded = tables - row_security.model_tests().keys()

    assert unexplained(unguarded) == []
    assert [name for name in OPEN if not any(fnmatch(table, name) for table in unguarded)] == []


@on_postgresql
def test_every_real_table_has_a_policy_or_a_reason(owner):
    Built(sales(), owner)

    assert unexplained(row_security.open_tables()) == []


@on_postgresql
def test_migrating_protects_tables_from_before_there_were_policies(owner, outsider):
    crm = Built(sales(), owner)
    older = [crm["deal"].sql_name, crm["deal"].field("watchers").junction, "records_workspace"]
    connection.check_constraints()
    for name in older:
        sql.run(f"DROP POLICY organisation ON {name}")
        sql.run(f"ALTER TABLE {name} DISABLE ROW LEVEL SECURITY, NO FORCE ROW LEVEL SECURITY")

    with acting_for(None):
        call_command("migrate", verbosity=0)

    for name in older:
        assert sql.fetch(f"SELECT * FROM {name}")
        with acting_for(outsider.organisation):
            assert not sql.fetch(f"SELECT * FROM {name}")


@on_postgresql
def test_a_table_that_names_no_organisation_is_seen_with_its_parent(owner, outsider, monkeypatch):
    with isolate_apps("studio.accounts"):

        class Badge(models.Model):  # noqa: DJ008
            member = models.ForeignKey(Member, models.DO_NOTHING, related_name="+")

            class Meta:
                app_label = "accounts"

    connection.check_constraints()
    with connection.schema_editor() as editor:
        editor.create_model(Badge)
    Badge.objects.bulk_create([Badge(member=owner), Badge(member=outsider)])
    connection.check_constraints()
    monkeypatch.setattr(row_security.apps, "get_models", lambda **options: [Badge])

    row_security.protect_models()

    assert [badge.member_id for badge in Badge.objects.all()] == [owner.pk]


@on_postgresql
def test_a_data_migration_reaches_every_organisation(owner, outsider):
    with acting_for(None):
        with connection.schema_editor():
            assert Member.objects.count() == 2
        assert Member.objects.count() == 0


@on_postgresql
def test_the_tests_run_as_a_role_that_policies_bind(db):
    assert row_security.warning() is None
