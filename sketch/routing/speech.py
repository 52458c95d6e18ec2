"""Tidying what was said: fillers, stammers, false starts and self-corrections."""

import re

from sketch.look.names import named_colours
from sketch.routing.rules import QUOTATION, bare, has, is_all, rule, words

KINDS = ("<number>", "<day>", "<month>")
MOST_CORRECTIONS = 6
SHORTHAND = {
    **dict.fromkeys(["lol", "lmao", "haha", "omg", "btw", "tbh", "ykw", "ngl", "imo"], ""),
    **dict.fromkeys(["pls", "plz"], "please"),
    "u": "you",
    "r": "are",
    "thx": "thanks",
}


def plain(phrase: str) -> str:
    """One line with plain apostrophes."""
    lines = re.sub(r"(?<=\w) ?\n", ". ", phrase.strip())
    return " ".join(lines.replace("’", "'").split())


def tidy(text: str) -> str:
    """The last version of what was said. Whatever holds a quotation is kept to the letter."""
    if QUOTATION.search(text):
        return text
    text = _without_repeats(_without_fillers(_in_full(text)))
    for _ in range(MOST_CORRECTIONS):
        corrected = _corrected(text)
        if corrected == text:
            break
        text = corrected
    return text


def _in_full(text: str) -> str:
    """In capitals, or as part of an address, these may be names."""
    word = re.compile(r"(?:^| )([a-z]+)(?=[,.!?]*(?!\S))")
    return word.sub(lambda at: at[0].replace(at[1], SHORTHAND.get(at[1], at[1])).rstrip(), text)


def _without_fillers(text: str) -> str:
    def gap(found: re.Match[str]) -> str:
        # "ER" and "5 mm" mean something.
        after_number = text[: found.start()].rstrip()[-1:].isdigit() and found[0].startswith("mm")
        return found[0] if after_number or found[0].isupper() else ""

    spoken = rule(r"(?<![-@./])(?!oh <number>)<filler>(?![-@]|\.\w)[,.…]{0,3}").sub(gap, text)
    spoken = re.sub(r", +(?:like|you know),", "", spoken)
    return " ".join(spoken.split()).lstrip(",. ")


def _without_repeats(text: str) -> str:
    def once(found: re.Match[str]) -> str:
        stammer = has("<little_word>|<edit_verb>", found[1]) and not has("<number>", found[1])
        return found[1] if stammer else found[0]

    return re.sub(r"\b((?:[\w']+ ){0,3}[\w']+)(?:[,.…-]{0,3} \1\b(?!'))+", once, text, flags=re.I)


def _corrected(text: str) -> str:
    for found in rule("(?P<certain><correction>)|<possible_correction>").finditer(text):
        before, after = bare(text[: found.start()]).split(), text[found.end() :]
        later = after.lstrip(" ,.:;…-–—").split()
        if not words(" ".join(later)) or not _says_something(before):
            continue
        set_off = after.startswith(",") and text[: found.start()].endswith(", ")
        certain = bool(found["certain"]) or (set_off and found[0].lower() in ("no", "sorry"))
        if merged := _swap_like(before, later, certain) or (certain and _restart(before, later)):
            return " ".join(merged)
    return text


def _says_something(tokens: list[str]) -> bool:
    return not all(is_all("<opener>|<regret>", bare(token)) for token in tokens)


def _swap_like(before: list[str], later: list[str], certain: bool) -> list[str]:
    """ "Tuesday at six, sorry, Wednesday" keeps "at six"."""
    if len(later) > 1 and _leads_to_the_same_kind(before, later):
        later = later[1:]
    kind = _kind(later[0])
    reach = len(before) if certain else 2
    places = [at for at, token in enumerate(before) if kind and _kind(token) == kind]
    if not places or places[-1] < len(before) - reach:
        return []
    if len(later) > 1:
        # A range is corrected from its start: "nine to five, no, ten to six".
        ranges = [at for at in places if before[at + 1 : at + 2] == later[1:2]]
        places = ranges or places
    at = places[-1]
    while kind == "<number>" and at - 1 in places:
        at -= 1
    tail = before[places[-1] + 1 :]
    if len(later) == 1 and tail:
        return [*before[:at], bare(later[0]), *tail]
    if later[0].endswith(",") and tail:
        return [*before[:at], bare(later[0]), *tail[:-1], f"{tail[-1]},", *later[1:]]
    return [*before[:at], *later]


def _leads_to_the_same_kind(before: list[str], later: list[str]) -> bool:
    """In "at seven on Fridays, sorry, at eight", only the number is new."""
    kind = _kind(later[1])
    alone = len(later) == 2 or later[1].endswith(",")
    last = max((at for at, token in enumerate(before) if _kind(token) == kind), default=0)
    return bool(kind and alone and last) and before[last - 1].lower() == later[0].lower()


def _restart(before: list[str], later: list[str]) -> list[str]:
    """People go back to a word that they have said, start afresh, or replace the last words."""
    said = [bare(token).lower() for token in before]
    first = bare(later[0]).lower()
    if first in said:
        return [*before[: len(said) - 1 - said[::-1].index(first)], *later]
    if has("^<lead>(<edit_verb>|<undo>|<pronoun>|leave|keep|don't)", " ".join(later)):
        sentences = [at + 1 for at, token in enumerate(before) if token[-1] in ".!?"]
        return [*before[: max(sentences, default=0)], *later]
    for kind in ("<determiner>", "<preposition>"):
        places = [at for at, word in enumerate(said) if is_all(kind, word)]
        if places and is_all(kind, first):
            return [*before[: places[-1]], *later]
    at = len(before) - 1
    while at > max(1, len(before) - len(later)) and not is_all(
        "<little_word>|<edit_verb>|<offering>|called", said[at - 1]
    ):
        at -= 1
    return [*before[:at], *later]


def _kind(token: str) -> str:
    word = bare(token).lower()
    if word in named_colours():
        return "colour"
    return next((kind for kind in KINDS if is_all(kind, word)), "")


def is_english(text: str) -> bool:
    """Only English is routed by rule. A name or two from elsewhere does not count."""
    said = words(text)
    foreign = sum(
        is_all("<foreign>", word) or (max(word) > "\u024f" and word.isalpha()) for word in said
    )
    english = sum(is_all("<little_word>|<edit_verb>|<negation>", word) for word in said)
    return foreign <= english
