"""Noticing that an idea is put off, and what the idea is."""

import re

from sketch.routing import meaning
from sketch.routing.rules import bare, has, rule, trimmed, words

CUES = "<deferral>|<some_time>|<leaving_out>|<for_now>"
AFTERTHOUGHT = re.compile(r" [-–—] |[:;]|,? (?:maybe|perhaps|possibly|probably|hopefully) ", re.I)
LONGEST_SUBJECT = 120
LIKELY, SURE = 0.44, 0.55


def defers(text: str) -> bool:
    text = bare(text)
    if has("<business_time>", text):
        return False
    if has("<deferral>", text):
        return True
    if has("<for_now>", text) and has("<leaving_out>", text):
        return has("<subject_edge>", text) and not has(
            "^<lead>no <word>( <word>)? (today|now)$", text
        )
    if not has("<some_time>", text) or has("<particulars>", text):
        return False
    if has("(?!not? (?!need))<leaving_out>( <word>){1,6} (until|till|before) <some_time>", text):
        return True
    vague = has("later|<far_off>|one day|another day|future", text)
    if vague and has("<intention>|<far_off>|later$", text):
        return True
    tentative = has(
        "maybe|perhaps|might|leave|save|think about|worry about|can (add|come|do)", text
    )
    return tentative or (sounds_deferred(text) and not has("<forthcoming>", text))


def sounds_deferred(text: str) -> bool:
    """For wordings that no rule knows."""
    label, score = meaning.best("moves", text)
    if label != "park" or has("<business_time>|^<lead>(add|<removing>)", text):
        return False
    if has("<wanted_now>", text) and not has("<negation>|<leaving_out>|<some_time>", text):
        return False
    hinted = has("<hint_of_later>", text) and not has("<fact>|<particulars>|<forthcoming>", text)
    return score > (LIKELY if hinted else SURE)


def subjects(text: str) -> list[str]:
    """What is put off, in the author's words; nothing if they said only "that"."""
    pieces = [trimmed("<subject_edge>", piece) for piece in rule(CUES).split(bare(text))]
    named = next((piece for piece in pieces if words(piece)), "")
    named = rule("<predicate>").split(named)[0] or named
    named = AFTERTHOUGHT.split(named)[0]
    parts = rule("(?<=, )(and )?(a|an|the)|(and|or|plus) (a|an|the)").split(named)
    found = [trimmed("<subject_edge>", part)[:LONGEST_SUBJECT] for part in parts]
    return [subject for subject in found if subject]
