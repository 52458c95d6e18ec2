"""The check on the model's copy: it may connect the author's facts, but never add one."""

import re

from sketch.understanding.values import WEBSITE, values_in
from sketch.understanding.words import WORD, key_words, pattern, sentences, stem

CLAIMS = pattern(rf"""\b(?:award\w*|prize\w*|winn\w+|certifi\w+|licen[cs]\w+|insured|accredit\w+
    |qualified|registered|approved|guarantee\w*|warrant\w+|established|founded|since|years?|decades?
    |generations?|centur\w+|family[- ](?:run|owned)
    |(?<!its )(?<!your )(?<!their )best|finest|leading|largest|biggest|oldest
    |cheap\w*|lowest|number one|top[- ]\w+|rated|famous|renowned|acclaimed|experienced|experts?
    |free|discount\w*|affordable|sale|organic|vegan|vegetarian|gluten|halal|kosher|sustainabl\w+
    |eco|sourced|non-?profit|same[- ]day|next[- ]day|overnight|emergency|deliver\w*|shipping
    |daily|weekly|monthly|every (?:day|morning|night|week|month)|weekends?|weekdays?|hours?|minutes?
    |dozens?|hundreds|thousands|nationwide|worldwide|downtown|located|parking|online|wi-?fi
    |lorem|placeholder|website|web ?page)\b|{WEBSITE}|[@\[\]{{}}<>"“”£$€#*_|]""")
POSSESSIVE = re.compile(r"(?!(?:It|Let|That|There|Here|What|Life|Nature|Children)\b)\w+['’]s\b")


def is_grounded(copy: str, said: str) -> bool:
    """Whether every number, day, name, contact detail and claim in the copy was the author's."""
    given, known = said.casefold(), {stem(word) for word in WORD.findall(said)}
    given_values = {value.casefold() for _, value in values_in(said)}
    return (
        bool(key_words(copy))
        and all(value.casefold() in given_values for _, value in values_in(copy))
        and all(claim[0].casefold() in given for claim in CLAIMS.finditer(copy))
        and all(stem(name) in known for name in _names(copy))
    )


def _names(copy: str) -> list[str]:
    """Capitals within a sentence, and an opening such as "Maria's"."""
    names = []
    for sentence in sentences(copy):
        words = WORD.findall(sentence)
        opening = words[:1] if POSSESSIVE.match(sentence) else []
        names += opening + [word for word in words[1:] if word[0].isupper() and word != "I"]
    return names
