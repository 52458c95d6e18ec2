"""Recognising an idea when it is named again, perhaps in other words."""

import snowballstemmer

from sketch.routing import meaning
from sketch.routing.rules import WORD, bare, grammar, has, rule, words_besides
from sketch.scope import Parked, Scope

SAME_MEANING = 0.66
MOST_NAMES = 3
GENERAL = "<subject_edge>|<bringing>|section|new|sell|selling|offer|offering|bring"


def stems(text: str) -> set[str]:
    """The words that say what a text is about, without their endings."""
    said = words_besides(GENERAL, text.replace("-", " "))
    return set(snowballstemmer.stemmer("english").stemWords(said))


def as_pronoun(subject: str, text: str) -> str:
    """ "Add the gift cards" as "Add it"."""
    named = stems(subject)
    if not named:
        return text
    marked = WORD.sub(lambda word: "_" if stems(word[0]) & named else word[0], text)
    return rule("(<determiner> )?_( _)*( section| idea)?").sub("it", marked)


def returning(text: str, scope: Scope, page_words: str) -> Parked | None:
    """The parked idea that these words would put on the page."""
    if not scope.parked or has("<keeping_off>", text):
        return None
    if has("<the_parked_idea>", text):
        return scope.parked[-1]
    familiar = stems(f"{scope.goal} {page_words}")
    closeness = {idea: _closeness(idea.subject, text, familiar) for idea in scope.parked}
    nearest = max(scope.parked, key=closeness.__getitem__)
    return nearest if closeness[nearest] >= SAME_MEANING else None


def _closeness(subject: str, text: str, familiar: set[str]) -> float:
    named, said = stems(subject), stems(text)
    if named and named <= said:
        return 1.0 + len(named)
    # Words that the page already uses are no sign that the idea is back.
    fresh = said - familiar
    for names in grammar()["same_idea"]:
        if has(names, subject) and any(
            stems(name[0]) & fresh for name in rule(names).finditer(text)
        ):
            return 0.9
    if not has("<bringing>", text) or not fresh:
        return 0.0
    shared, others = named & fresh, fresh - named
    last = stems(subject.rpartition(" ")[2])
    # "Summer camps" may be "holiday camps", but "gift wrapping" is not "gift cards".
    if shared and len(others) < len(shared) + bool(last & shared):
        return 0.8
    pieces = [bare(piece) for piece in rule(GENERAL).split(text) if stems(piece) & fresh]
    offered = pieces[:MOST_NAMES]
    if len(named) == 1:  # "Weekend classes" is further from "workshops" than "classes" is.
        offered += [name.rpartition(" ")[2] for name in offered if " " in name]
    eager = 0.15 if has("after all|now|bring back|earlier|go ahead|actually", text) else 0.0
    return eager + max((meaning.likeness(subject, name) for name in offered), default=0)
