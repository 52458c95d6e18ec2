"""Questions that carry a sentence from one language into another."""

from pydantic import BaseModel, Field

from studio.engines.session import ModelSession

LONGEST = 600


class Translated(BaseModel):
    translation: str = Field(max_length=LONGEST * 2)


def translated(model: ModelSession, text: str, language: str) -> str:
    answer = model.ask(
        Translated,
        instruction="Translate. Keep names, numbers and anything in {braces} as they are.",
        examples=[
            ("Ich stimme Klaviere.\nInto English", Translated(translation="I tune pianos.")),
            (
                "Canoe {code} is ready.\nInto French",
                Translated(translation="Le canoë {code} est prêt."),
            ),
        ],
        text=f"{text[:LONGEST]}\nInto {language}",
        max_tokens=LONGEST * 2,
    )
    return answer.translation.strip() or text
