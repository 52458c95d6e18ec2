"""The question for the model, about a request that code could not read."""

from typing import Literal

from pydantic import BaseModel

from builder.workspaces.planning.asks.shapes import MAX_QUOTED, Name
from studio.engines.session import ModelSession


class Wanted(BaseModel):
    change: Literal["new column", "new choice", "new table", "rename", "remove", "required", "none"]
    name: Name
    new_name: Name


EXAMPLES = [
    ("There is nowhere to put how tall each pot is", "new column", "height", ""),
    ("Pots can also end up Cracked", "new choice", "Cracked", ""),
    ("We say oven here, never kiln", "rename", "kiln", "oven"),
    ("Nobody ever fills in the glaze colour", "remove", "glaze colour", ""),
    ("We have started buying from several clay suppliers", "new table", "clay suppliers", ""),
    ("A firing should not be saved without its date", "required", "date", ""),
    ("I would like to note if a pot has been photographed", "new column", "photographed", ""),
    ("That looks lovely, how do I print it?", "none", "", ""),
]


def wanted(model: ModelSession, request: str) -> Wanted:
    return model.ask(
        Wanted,
        instruction="Say which change to their database the owner wants, and name the thing in "
        "their own words and language.",
        examples=[
            (said, Wanted.model_validate({"change": change, "name": name, "new_name": new}))
            for said, change, name, new in EXAMPLES
        ],
        text=request[:MAX_QUOTED],
        tier="strong",
    )
