"""What the questions share: bounded answers, keyed by label."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import BaseModel, Field, create_model

from builder.workspaces.planning.language.names import identifier
from studio.engines.session import ModelSession

MAX_QUOTED = 1_200  # Characters of the author's text in one prompt.

Name = Annotated[str, Field(max_length=40)]

Phrase = Annotated[str, Field(max_length=120)]


def exactly(count: int, item: Any) -> Any:
    return Annotated[list[item], Field(min_length=count, max_length=count)]


def by_label(
    model: ModelSession, name: str, shapes: Mapping[str, Any], **question: Any
) -> dict[str, Any]:
    """Ask for one answer under each label. A label makes a better key for a model than a number."""
    keys: dict[str, str] = {}
    for label in shapes:
        plain = label.encode("ascii", "ignore").decode()
        keys[label] = identifier(plain, keys.values())
    fields: dict[str, Any] = {
        f"answer_{n}": (shapes[label], Field(alias=key))
        for n, (label, key) in enumerate(keys.items())
    }
    answer = model.ask(create_model(name, **fields), **question)
    return dict(zip(shapes, answer.model_dump().values(), strict=True))


def example(**values: Any) -> BaseModel:
    fields: dict[str, Any] = {key: (Any, value) for key, value in values.items()}
    return create_model("Example", **fields)()


def answer_in(language: str) -> str:
    return "" if language == "English" else f"\nAnswer in {language}."
