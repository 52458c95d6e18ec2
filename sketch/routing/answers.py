"""Reading an answer to the open question. Whatever is in doubt is not a yes."""

from sketch.routing import meaning
from sketch.routing.rules import bare, has, is_all, rule, without, words, words_besides
from sketch.routing.steps import Verdict
from sketch.routing.subjects import as_pronoun
from sketch.scope import Question

SIGNS = {"👍": "yes", "✅": "yes", "👌": "yes", "👎": "no", "❌": "no"}
SURE = 0.5
SLIGHT_LEAD, CLEAR_LEAD = 0.1, 0.3


def read_answer(text: str, question: Question) -> Verdict | None:
    """None if the words are not about the question."""
    for sign, word in SIGNS.items():
        text = text.replace(sign, f" {word} ")
    text = as_pronoun(question.subject, without("<announcing>", text))
    last = rule("<second_thought>").split(text)[-1].lstrip(" ,.")
    if has("<plain_yes>|<no>|<unsure>|<negation>", last):
        text = last
    return _by_rule(text) or _by_meaning(text)


def _by_rule(said: str) -> Verdict | None:
    text = rule("<double_negative>").sub("yes", rule("<overruled_no>").sub("yes", said))
    if has("<sarcasm>|<final_no>|<doubting>", bare(text)) or has("<content_to_wait>", said):
        return "no"
    if has("<unsure>|^<lead><pondering>", text):
        return "no" if has("<opening_no>", text) else "unsure"
    if has("<no>|<not_until>", text):
        return "no"
    if has("<negation>", text):
        if _gives_reason(text):
            return _agreement(text)
        return "unsure" if _is_beside_the_point(text) else "no"
    if has("<condition>", text) or (has("<recalling>", text) and not has("<go_ahead>", text)):
        return "unsure"
    if has("<closing_order>", bare(text)):
        return "yes"
    if has("<stated_yes>", text) or has("<double_negative>", said):
        return _agreement(text)
    if is_all("<lead>(?=(put it )?(at|near))<placing>( (ideally|please))?", bare(text)):
        return "yes"
    if has("<hedge>", text) and not words_besides("<hedge>|<courtesy>", text):
        return "unsure"
    return None


def _gives_reason(text: str) -> bool:
    """In "Sure, it won't take much room" the negative is a reason for the yes."""
    if not has("^<lead><yes>", text) or has("<condition>|<reservation>", text):
        return False
    return not has("<negation>", without("<harmless>", text))


def _is_beside_the_point(text: str) -> bool:
    """ "I can't think straight" has a negative, but turns nothing down."""
    scores = meaning.scores("answers", text)
    return scores["unsure"] > scores["no"] + SLIGHT_LEAD and _musing(text) > scores["no"]


def _musing(text: str) -> float:
    return meaning.scores("moves", text)["think"]


def _agreement(text: str) -> Verdict:
    rest = without("<yes>", text)
    if has("<reservation>|<pondering>|<enquiry>", without("<placing>|<politely>", rest)):
        return "no" if meaning.best("answers", text)[0] == "no" and has("but", text) else "unsure"
    if has("<stalling>", text) or (text.endswith("?") and not has("<asking>|why", text)):
        return "unsure"
    if not words_besides("<placing>|<politely>|<courtesy>|<harmless>", rest):
        return "yes"
    scores = meaning.scores("answers", text)
    against = max(scores["no"], scores["unsure"])
    # A plain yes outweighs a doubtful reading of the words that follow it.
    benefit = 0.25 if has("^(<opener> )?<firm_yes>", text) else -0.1
    if not has("it|them|they|they're|it's|that|that's|<favour>", rest):
        benefit -= 0.5 * max(0, _musing(text))
    if scores["yes"] + benefit > against:
        return "yes"
    return "no" if scores["no"] == against else "unsure"


def _by_meaning(text: str) -> Verdict | None:
    if not words(text):
        return None
    label, score = meaning.best("answers", text)
    if label == "yes":
        doubtful = has("<enquiry>|<reservation>|<stalling>", text) or text.endswith("?")
        sure = score >= max(SURE, _musing(text) - SLIGHT_LEAD)
        return "yes" if sure and has("<favour>", text) and not doubtful else "unsure"
    if label == "no" and not has("<enquiry>", text):
        return "no" if score >= SURE or score > _musing(text) - CLEAR_LEAD else "unsure"
    return None if label == "other" else "unsure"
