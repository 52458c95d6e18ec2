"""Telling thinking aloud from something meant for the page."""

from sketch.routing import meaning
from sketch.routing.rules import has, rule, without, words_besides

# A thought runs on until its sentence ends or a request begins.
THOUGHT = (
    r"<pondering>( (?!(okay|ok|right|yes|yeah|but|anyway|actually|just|oh) <lead><edit_verb>)"
    r"(?!(add|our|we're) )(?<!, )<word>){0,25}"
)
REQUEST = "(^|(?<=[,.;] ))<lead><edit_verb>( <empty_word>){0,4} (?!<empty_word>\\b)<word>"
FACT = (
    r"\d+|\w+@\w+|(we|i)( also| only| now)? <offering> (?!<empty_word>\b)<word>"
    r"|(our|my) <word>( <word>)? (is|are) (?!<empty_word>\b)<word>|we're (open|closed|based|at|on|in)"
)
TRAILING_OFF = "(<determiner>|and|or|but|so|because|like|maybe|to|of|with|<filler>)[.…,-]*$"


def is_thinking(text: str) -> bool:
    rest = without("<pause>|<small_talk>", without(THOUGHT, text))
    left = words_besides("<empty_word>", rest)
    if not left:
        return True
    scores = meaning.scores("moves", text)
    lead = scores.pop("think") - max(scores.values())
    if has(REQUEST, rest) or has(FACT, rest):
        return lead > 0.45
    hesitant = has("<pause>|<pondering>", text) or has(TRAILING_OFF, text)
    return lead > (-0.2 if hesitant else 0.05)


def after_pause(text: str) -> str:
    """What follows "hang on" and its like."""
    found = rule(
        "(<lead>(<pause>|<small_talk>)[,.!…]{1,3} |<lead>(hang on|hold on|wait|let me think|let me see) )+(?=\\w)<word>"
    ).match(text)
    return text[found[0].rfind(" ") + 1 :] if found else text
