"""The current organisation.

Requests, sockets and tasks each set it. Queries on an organisation's models see that
organisation's rows alone, and fail when none is set. On PostgreSQL, `row_security` holds every
statement to it as well. Access helpers still check explicitly.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import Enum
from functools import lru_cache
from typing import TYPE_CHECKING, TypeVar

from django.db import models
from django.db.models.sql import Query
from django.utils import timezone

if TYPE_CHECKING:
    from studio.accounts.models import Organisation

M = TypeVar("M", bound=models.Model)


class NoOrganisation(RuntimeError):
    """A programming error: an organisation's rows were asked for outside `acting_for`."""


class Scope(Enum):
    ALL = "all"


_current: ContextVar[Organisation | Scope | None] = ContextVar("organisation", default=None)


def current_scope() -> Organisation | Scope | None:
    return _current.get()


def current_organisation() -> Organisation:
    current = _current.get()
    if current is None or isinstance(current, Scope):
        raise NoOrganisation("No organisation is set.")
    return current


@contextmanager
def acting_for(organisation: Organisation | None) -> Iterator[None]:
    """Work as this organisation, in its time zone; None is nobody."""
    before = _current.set(organisation)
    try:
        with timezone.override(organisation.time_zone if organisation else None):
            yield
    finally:
        _current.reset(before)


def switch_to(organisation: Organisation) -> None:
    """Work as this organisation until the enclosing `acting_for` ends."""
    _current.set(organisation)
    timezone.activate(organisation.time_zone)


@contextmanager
def across_organisations() -> Iterator[None]:
    """The one bypass: for finding out whose work this is, for timers, and for the admin."""
    before = _current.set(Scope.ALL)
    try:
        yield
    finally:
        _current.reset(before)


class OwnedManager(models.Manager[M]):
    def get_queryset(self) -> models.QuerySet[M]:
        rows = super().get_queryset()
        if _current.get() is not Scope.ALL:
            rows.query = _query_of(self.model, current_organisation().pk).chain()
        return rows


@lru_cache(maxsize=1024)
def _query_of(model: type[models.Model], organisation_id: int) -> Query:
    """Every query starts from this, and copying it is several times quicker than making it."""
    return models.QuerySet(model).filter(organisation=organisation_id).query
