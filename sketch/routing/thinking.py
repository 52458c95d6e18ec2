"""Telling thinking aloud from something meant for the page."""

from sketch.routing import meaning
from sketch.routing.clauses import split
from sketch.routing.rules import has, rule, without, words, words_besides
from sketch.routing.speech import tidy

# How far "thinking" must lead every other reading, given the other evidence.
DESPITE_FACTS, WITHOUT_SIGNS, WITH_SIGNS = 0.55, 0.2, -0.15


def is_thinking(said: str) -> bool:
    text = tidy(said)
    if has("^(say|write|mention) that <word> <word>", text):
        return False
    rest = without("<aside>|<pause>|<small_talk>", without("<thought>", text))
    left = words_besides("<empty_word>", rest)
    if not left or (len(set(left)) == 1 and len(left) > 2) or _is_humming(text):
        return True
    if not has("<empty_word>|<pause>|<small_talk>|<aside>", said):
        return False
    if has("<question_and_answer>", text):
        return False
    scores = meaning.scores("moves", text)
    lead = scores.pop("think") - max(scores.values())
    if has("<broken_off>", said) and len(left) <= 2:
        return True
    if has("<request>|<fact>", rest):
        return lead > (WITHOUT_SIGNS if has("<aside>", text) else DESPITE_FACTS)
    if has("<musing>", text) and not has("<edit_verb>|possible|chance|<heading_word>", text):
        return (len(split(text)) <= 2 and not has(r"<word>\? <word>", text)) or lead > WITH_SIGNS
    hesitant = words(rest) != words(text) and has("<pause>|<pondering>|<aside>", text)
    return lead > (WITH_SIGNS if hesitant or has("<broken_off>|<musing>", said) else WITHOUT_SIGNS)


def _is_humming(text: str) -> bool:
    """Short syllables that start alike, at least one of them twice."""
    syllables = words(text.replace("-", " "))
    alike = len({each[0] for each in syllables}) == 1
    short = all(each.isalpha() and each.isascii() and len(each) <= 4 for each in syllables)
    return alike and short and len(syllables) > max(2, len(set(syllables)))


def after_pause(text: str) -> str:
    """What follows "hang on" and its like."""
    found = rule("<opening_pause>(?= )").match(text)
    return text[found.end() :].lstrip() if found else text
