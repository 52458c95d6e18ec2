"""Look-ups that nearly every request makes, whose SQL is written once.

Django takes several times longer to write such a query than the database takes to answer it.
"""

from collections.abc import Callable
from copy import copy
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Model, QuerySet, Value
from django.db.models.query import ModelIterable

M = TypeVar("M", bound=Model)


class Lookup(Generic[M]):
    """Finds one of `rows` by the named fields.

    It knows nothing of the current organisation: start from a plain `QuerySet(model)`, and name
    the organisation among the fields.
    """

    def __init__(self, rows: Callable[[], QuerySet[M]], *names: str) -> None:
        self.rows, self.names = rows, names

    def find(self, **values: Any) -> M | None:
        compiler, statement, params = self._written
        connection = connections[DEFAULT_DB_ALIAS]
        given = {
            name: Value(value).output_field.get_db_prep_value(value, connection)
            for name, value in values.items()
        }
        filled = [given[each.name] if isinstance(each, _Slot) else each for each in params]
        compiler = copy(compiler)
        compiler.connection, compiler.as_sql = connection, lambda: (statement, filled)
        query: Any = copy(compiler.query)
        query.get_compiler = lambda using: compiler
        return next(iter(ModelIterable(QuerySet(query.model, query))), None)

    @cached_property
    def _written(self) -> tuple[Any, str, tuple[Any, ...]]:
        rows = self.rows().filter(**{name: _Slot(name) for name in self.names})
        compiler = rows.order_by().query.get_compiler(DEFAULT_DB_ALIAS)
        return compiler, *compiler.as_sql()


class _Slot(Expression):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)
