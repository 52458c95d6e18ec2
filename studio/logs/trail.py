"""The ids that tie a line of the log to a request, a turn and an organisation."""

from contextvars import ContextVar
from dataclasses import dataclass

from django.http import HttpRequest

from studio.accounts.tenancy import Scope, current_scope

Ids = dict[str, str]


@dataclass(slots=True)
class Trail:
    ids: Ids
    request: HttpRequest | None = None


current: ContextVar[Trail | None] = ContextVar("trail", default=None)


def note(**ids: object) -> None:
    """Add these to each line that the rest of this request or task writes."""
    if trail := current.get():
        trail.ids.update({name: str(id) for name, id in ids.items()})


def ids() -> Ids:
    trail, scope = current.get(), current_scope()
    found = dict(trail.ids) if trail else {}
    if scope is not None and not isinstance(scope, Scope):
        found["organisation_id"] = str(scope.pk)
    return found
