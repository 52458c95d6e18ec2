"""Reading and writing other languages, with names, numbers and kept terms intact."""

import re
import textwrap
from collections.abc import Collection, Sequence

from pydantic import BaseModel, Field

from builder.agents.runtime.dialogue.figures import unsupported
from builder.agents.runtime.dialogue.meaning import words
from builder.agents.tools.arguments import EMAIL
from builder.agents.tools.matching import fold
from studio.engines.session import ModelSession

PIECE = 400  # A small model loses its place in anything longer.
# Words that other languages hardly use. Two in ten save asking the model what language it is.
ENGLISH = frozenset(
    words(
        """the you your my i i'm i'd i've it it's its this that what what's when where where's how
        who why which can can't could would please want need have and for with about are does don't
        not of from there hello hi hey thanks thank yes yeah yep ok okay bye to any get at is we
        we're our they be has open closed free cost costs per only never must within
        still just got up out them some been let talk now then but if one or like by too really
        actually sorry back next much all more were had did looking name email great good make
        after before send call can't won't didn't there's that's us she her his it'll"""
    )
)
# The commonest words of the languages that can be written without accents.
FOREIGN = frozenset(
    words(
        """el la los las mi mis que de del un una por para es quiero donde hola gracias le les je
        mon ma est une des et pas vous bonjour merci ich der das ist und nicht mein meine bitte ein
        eine wo il di che non sono mio vorrei meu minha quero um uma onde ik het een mijn niet"""
    )
)
# Showing one message in the very pair of languages does more for a small model than any wording.
SAMPLES = {
    "english": "Hello, I'm Ana Reed. Can you send order B-204 by 5 May?",
    "spanish": "Hola, soy Ana Reed. ¿Puede enviar el pedido B-204 antes del 5 de mayo?",
    "french": "Bonjour, je suis Ana Reed. Pouvez-vous envoyer la commande B-204 avant le 5 mai ?",
    "german": "Hallo, ich bin Ana Reed. Können Sie die Bestellung B-204 bis zum 5. Mai senden?",
    "italian": "Salve, sono Ana Reed. Può spedire l'ordine B-204 entro il 5 maggio?",
    "portuguese": "Olá, sou Ana Reed. Pode enviar o pedido B-204 até 5 de maio?",
    "dutch": "Hallo, ik ben Ana Reed. Kunt u bestelling B-204 vóór 5 mei versturen?",
    "polish": "Dzień dobry, tu Ana Reed. Czy można wysłać zamówienie B-204 do 5 maja?",
    "chinese": "你好，我是 Ana Reed。能在5月5日前寄出订单 B-204 吗？",
    "arabic": "مرحبًا، أنا Ana Reed. هل يمكنكم إرسال الطلب B-204 قبل 5 مايو؟",
}


class InEnglish(BaseModel):
    english: str
    original_language: str = Field(max_length=30)


class Translated(BaseModel):
    translation: str


READINGS = [
    ("Wo ist meine Rechnung 4471?", ("Where is my invoice 4471?", "German")),
    ("refund pls", ("refund pls", "English")),
    ("Necesito cambiar la fecha", ("I need to change the date", "Spanish")),
    ("Je n'ai rien reçu", ("I have received nothing", "French")),
]


def looks_english(text: str, *, least: float = 0.2, also: Collection[str] = ()) -> bool:
    said = [word for word in words(text) if not any(letter.isdigit() for letter in word)]
    known = sum(word in ENGLISH or word in also for word in said)
    return known >= least * len(said) or bool(EMAIL.fullmatch(text))


def may_be_foreign(text: str) -> bool:
    """Terse English lacks the small words too, and a small model rewrites what it translates."""
    said = set(words(text))
    return not text.isascii() or bool(said & FOREIGN) or (len(said) > 3 and not said & ENGLISH)


def read_in_english(model: ModelSession, text: str) -> tuple[str, str]:
    """The message in English, and its language, which is empty for English."""
    answer = model.ask(
        InEnglish,
        instruction="Translate the message into English, and name the language that it was in.",
        examples=[(text, InEnglish(english=a, original_language=b)) for text, (a, b) in READINGS],
        text=text[:PIECE],
        max_tokens=250,
    )
    language = answer.original_language.strip().title()
    if fold(answer.english) == fold(text[:PIECE]) or language == "English":
        language = ""
    faithful = answer.english.strip() and not unsupported(answer.english, [text])
    return (f"{answer.english} {text[PIECE:]}".strip() if faithful else text), language


def translate(
    model: ModelSession,
    text: str,
    source: str,
    target: str,
    *,
    keep: Sequence[str] = (),
    how: str = "",
) -> tuple[str, list[str]]:
    """The translation, and what it has lost or changed even on a second try."""
    pieces = [_piece(model, piece, source, target, keep, how) for piece in _pieces(text)]
    return " ".join(piece for piece, _ in pieces), [one for _, lost in pieces for one in lost]


def _piece(
    model: ModelSession, text: str, source: str, target: str, keep: Sequence[str], how: str
) -> tuple[str, list[str]]:
    terms = [term for term in keep if fold(term) in fold(text)]
    instruction = (
        f"Translate the message from {source} into {target}. Do not answer it. Copy names, numbers "
        f"and codes exactly. {how}"
    ).strip()
    sample, its_translation = (SAMPLES.get(name.lower()) for name in (source, target))
    examples = []
    if sample and its_translation:
        examples = [(_asked(sample, target, ["Ana Reed"]), Translated(translation=its_translation))]
    tries = []
    for attempt in range(2):
        translation = model.ask(
            Translated,
            instruction=instruction,
            examples=examples,
            text=_asked(text, target, terms),
            max_tokens=60 + 2 * len(text),
            attempt=attempt,
        ).translation.strip()
        lost = [term for term in terms if fold(term) not in fold(translation)]
        lost += unsupported(text, [translation])
        invented = unsupported(translation, [text])
        copied = not translation or (fold(translation) == fold(text) and len(words(text)) > 3)
        tries.append((copied, len(lost) + len(invented), translation or text, lost))
        if not (lost or invented or copied):
            break
        terms = list(dict.fromkeys([*terms, *lost]))
    return min(tries)[2:]


def _asked(text: str, target: str, terms: Sequence[str]) -> str:
    kept = f", keeping {', '.join(terms)}" if terms else ""
    return f"Into {target}{kept}:\n{text}"


def _pieces(text: str) -> list[str]:
    pieces = [""]
    for sentence in re.split(r"(?<=[.!?。])\s+", text):
        for part in textwrap.wrap(sentence, PIECE, break_on_hyphens=False):
            if len(pieces[-1]) + len(part) > PIECE:
                pieces.append("")
            pieces[-1] = f"{pieces[-1]} {part}".strip()
    return [piece for piece in pieces if piece]
