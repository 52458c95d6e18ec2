from collections.abc import Iterable
from typing import Any, Literal, cast

from pydantic import create_model


def one_of(name: str, field: str, options: Iterable[str]) -> Any:
    """A schema that leaves the model no answer but one of the options."""
    fields: dict[str, Any] = {field: (cast(Any, Literal)[tuple(options)], ...)}
    return create_model(name, **fields)
