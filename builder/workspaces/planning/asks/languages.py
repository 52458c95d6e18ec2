"""Questions that carry words from one language into another."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import BaseModel, Field

from builder.workspaces.planning.asks.shapes import by_label, example
from studio.engines.session import ModelSession


def translate(model: ModelSession, texts: Sequence[str], language: str) -> dict[str, str]:
    texts = list(dict.fromkeys(texts))
    translation = Annotated[str, Field(min_length=1, max_length=max(map(len, texts)) * 2 + 20)]
    return by_label(
        model,
        "Translations",
        dict.fromkeys(texts, translation),
        instruction="Translate each line.",
        examples=[
            ("Into Spanish:\nKiln\nOpening hours", example(kiln="Horno", opening_hours="Horario"))
        ],
        text=f"Into {language}:\n" + "\n".join(texts),
        max_tokens=100 + sum(map(len, texts)) * 2,
    )


class English(BaseModel):
    english: str = Field(max_length=400)


def in_english(model: ModelSession, text: str) -> str:
    return model.ask(
        English,
        instruction="Translate into English.",
        examples=[("Ich stimme Klaviere.", English(english="I tune pianos."))],
        text=text[:300],
    ).english
