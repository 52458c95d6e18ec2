"""How alike texts are: by meaning where that is available, and otherwise by their words."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from builder.agents.planning.language.meaning import stems
from builder.agents.planning.language.sentences import sentences_of
from studio.engines import embeddings

MAX_SENTENCES = 8
QUESTION = re.compile(
    r"\?|^\W*(?:(?:and|so|also|but|oh|wait|sorry|hang on),? )?"
    r"(?:wh(?:at|en|ere|ich|o|y)|how|do|does|is|are|can|could|will|should i|have you)\b",
    re.IGNORECASE,
)


def likeness(text: str, other: str) -> float:
    if embeddings.available():
        return float(_vector(text) @ _vector(other))
    first, second = (stems(one) or frozenset(words(one)) for one in (text, other))
    return len(first & second) / (math.sqrt(len(first) * len(second)) or 1)


def best(texts: Sequence[str], others: Sequence[str]) -> float:
    return max((likeness(text, other) for text in texts for other in others), default=0.0)


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+(?:'[^\W_]+)?", text.casefold().replace("’", "'"))


def sentences(text: str) -> list[str]:
    return [sentence.text for sentence in sentences_of(text)]


def readings(text: str) -> list[str]:
    """The whole and each sentence, since a request is often one sentence among several."""
    return list(dict.fromkeys([text, *sentences(text)[-MAX_SENTENCES:]]))


def is_question(text: str) -> bool:
    return bool(QUESTION.search(text))


@lru_cache(maxsize=20_000)
def _vector(text: str) -> Any:
    return embeddings.embed([text])[0]
