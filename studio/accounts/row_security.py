"""Row-level security: PostgreSQL itself keeps each statement to the current organisation's rows.

It is the net under a query that leaves out its filter. SQLite has nothing like it.
"""

from collections.abc import Mapping
from typing import Any

from django.apps import apps
from django.db import connection, models

from studio.accounts.tenancy import Scope, current_scope

POLICY = "organisation"

# Models that name an organisation and yet are open to all, and why.
SHARED = {"catalog.Template": "One catalog serves every organisation."}

# These are not really immutable. Calling them so makes PostgreSQL work out a policy as it plans a
# statement, and one that is left to be tested later keeps `substr` and `lower` from using an
# index. The price is that no plan may be kept, so the backend never prepares a statement.
FUNCTIONS = """
CREATE OR REPLACE FUNCTION sayso_across() RETURNS boolean
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$ BEGIN
    RETURN coalesce(current_setting('sayso.organisation', true) = 'all', false);
END $$;
CREATE OR REPLACE FUNCTION sayso_organisation() RETURNS bigint
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$ BEGIN
    RETURN nullif(nullif(current_setting('sayso.organisation', true), 'all'), '')::bigint;
END $$
"""


def scope_statement() -> str:
    scope = current_scope()
    value = "" if scope is None else scope.value if isinstance(scope, Scope) else f"{scope.pk:d}"
    return f"SET LOCAL sayso.organisation = '{value}'"


def belongs_to(organisation: int | str) -> str:
    """A policy's test, for an organisation's id or for a column that holds one."""
    return f"sayso_across() OR {organisation} = sayso_organisation()"


def protect(tests: Mapping[str, str]) -> None:
    """Give each of these tables its policy, which binds the tables' owner too."""
    if tests and connection.vendor == "postgresql":
        statements = [
            f'ALTER TABLE "{table}" ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY; '
            f'DROP POLICY IF EXISTS {POLICY} ON "{table}"; '
            f'CREATE POLICY {POLICY} ON "{table}" USING ({test})'
            for table, test in tests.items()
        ]
        with connection.cursor() as cursor:
            cursor.execute("; ".join(statements))


def open_tables() -> set[str]:
    """The tables that no policy guards."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT relname FROM pg_class WHERE relkind = 'r' AND relpersistence <> 't' "
            "AND relnamespace = current_schema()::regnamespace "
            "AND NOT (relrowsecurity AND relforcerowsecurity "
            "AND EXISTS (SELECT FROM pg_policy WHERE polrelid = pg_class.oid AND polname = %s))",
            [POLICY],
        )
        return {name for (name,) in cursor.fetchall()}


def model_tests() -> dict[str, str]:
    """The policy's test for each model's table that needs one."""
    found = {model: _test_for(model) for model in apps.get_models(include_auto_created=True)}
    return {model._meta.db_table: test for model, test in found.items() if test}


def protect_models(**signal: Any) -> None:
    """After every `migrate`, so that a new model needs no step of its own."""
    if connection.vendor != "postgresql":
        return
    with connection.cursor() as cursor:
        # Two servers may start at once.
        cursor.execute(f"SELECT pg_advisory_xact_lock(hashtext('sayso_policies')); {FUNCTIONS}")
    waiting = open_tables()
    for table, test in model_tests().items():
        if table in waiting:
            protect({table: test})


def warning() -> str | None:
    """What to tell whoever runs the server, if its role is one that policies do not bind."""
    if connection.vendor != "postgresql":
        return None
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT rolname, rolsuper, rolbypassrls FROM pg_roles WHERE rolname = current_user"
        )
        role, is_superuser, bypasses = cursor.fetchone()
    if not (is_superuser or bypasses):
        return None
    return (
        f"The database role “{role}” {'is a superuser' if is_superuser else 'has BYPASSRLS'}, so "
        "PostgreSQL's row-level security is off and only Sayso's own checks keep organisations "
        "apart. In DATABASE_URL, name an ordinary role that owns the database."
    )


def _test_for(model: type[models.Model], children: tuple[type, ...] = ()) -> str | None:
    """A row is its organisation's or, if it names none, is seen with the rows that it hangs on."""
    if model._meta.label in SHARED or model in children:
        return None
    fields = (model._meta.concrete_model or model)._meta.local_fields
    keys: list[Any] = [field for field in fields if field.is_relation]
    for key in keys:
        if key.related_model._meta.label == "accounts.Organisation":
            return belongs_to(f'"{key.column}"')
    tests = [
        f'EXISTS (SELECT FROM "{key.related_model._meta.db_table}" parent WHERE '
        f'parent."{key.target_field.column}" = "{model._meta.db_table}"."{key.column}")'
        for key in keys
        if not key.null and _test_for(key.related_model, (*children, model))
    ]
    return " AND ".join(tests) or None
