"""Which kinds of design are switched off, by the operator or for one organisation."""

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from studio.accounts.tenancy import current_organisation
from studio.conversations.kinds import DesignKind, all_kinds, kind_of
from studio.errors import Forbidden


def types_off() -> set[str]:
    """For the current organisation. A kind goes with any kind that it needs."""
    named = {*settings.KINDS_OFF, *current_organisation().kinds_off}
    return {kind.type for kind in all_kinds() if named & {kind.type, *kind.needs}}


def offered_kinds() -> list[DesignKind]:
    off = types_off()
    return [kind for kind in all_kinds() if kind.type not in off]


def why_off(type_name: str) -> str:
    if type_name not in types_off():
        return ""
    kind = kind_of(type_name)
    involved = [kind.type, *kind.needs]
    if off := [name for name in involved if name in settings.KINDS_OFF]:
        where = "on this server. Whoever runs it"
    else:
        off = [name for name in involved if name in current_organisation().kinds_off]
        where = "for your organisation. A super-admin"
    if kind.type in off:
        return f"Designs of the type “{kind.label}” are switched off {where} can switch them on."
    needed = f"The type “{kind.label}” needs the type “{kind_of(off[0]).label}”"
    return f"{needed}, which is switched off {where} can switch it on."


def require_offered(type_name: str) -> None:
    if reason := why_off(type_name):
        raise Forbidden(reason, code="switched_off")


def check_setting() -> None:
    """A misspelt type would otherwise stay on, unnoticed."""
    known = [kind.type for kind in all_kinds()]
    for name in settings.KINDS_OFF:
        if name not in known:
            message = f"SAYSO_TYPES_OFF names “{name}”. The types are: {', '.join(known)}."
            raise ImproperlyConfigured(message)
