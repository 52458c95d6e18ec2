"""A view or a whole workspace cannot be deleted from under a page or an agent that uses it."""

from builder.records.changes.usage import Use, outside_uses_in
from builder.records.schema import Schema, View
from studio.errors import Invalid
from studio.text import listed, quoted


def check_view(view: View) -> None:
    _refuse(view.name, [use for use in outside_uses_in(view.table.schema) if view in use.parts])


def check_workspace(name: str, schema: Schema) -> None:
    _refuse(name, [use for use in outside_uses_in(schema) if use.parts])


def _refuse(name: str, uses: list[Use]) -> None:
    if users := list(dict.fromkeys(use.what for use in uses)):
        raise in_use(name, users)


def in_use(name: str, users: list[str], **details: str) -> Invalid:
    return Invalid(
        f"{quoted(name)} is used by {listed(users)}. "
        f"Change or remove {'that' if len(users) == 1 else 'those'} first.",
        code="in_use",
        details={**details, "used_by": users},
    )
