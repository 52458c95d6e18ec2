"""A guess at a page's language, which sets its direction and how screen readers say it."""

import unicodedata
from collections import Counter

from sketch.understanding.words import WORD, word_set

SCRIPTS = {
    "ARABIC": "ar",
    "HEBREW": "he",
    "GREEK": "el",
    "CYRILLIC": "ru",
    "DEVANAGARI": "hi",
    "THAI": "th",
    "HANGUL": "ko",
    "HIRAGANA": "ja",
    "CJK": "zh",
}
COMMON_WORDS = {
    "en": word_set("a an the for my our i we want page and is of in"),
    "es": word_set("una para mi quiero necesito página el los nuestra y"),
    "fr": word_set("une pour mon ma je veux voudrais les notre et"),
    "de": word_set("eine für mein meine meinen ich möchte seite unsere und"),
    "it": word_set("una per mio mia voglio vorrei pagina il nostra"),
    "pt": word_set("uma para meu minha quero preciso página nossa"),
}


def language_of(text: str) -> str:
    scripts = Counter(unicodedata.name(c, "?").split()[0] for c in text if c.isalpha())
    for script, language in SCRIPTS.items():
        if scripts[script] * 2 > scripts["LATIN"]:
            return language
    words = set(WORD.findall(text.casefold()))
    best = max(COMMON_WORDS, key=lambda language: len(words & COMMON_WORDS[language]))
    return best if len(words & COMMON_WORDS[best]) > 1 else "en"
