"""Reading an answer to the open question. Whatever is in doubt is not a yes."""

from sketch.routing import meaning
from sketch.routing.rules import bare, has, rule, without, words, words_besides
from sketch.routing.steps import Verdict
from sketch.routing.subjects import as_pronoun
from sketch.scope import Question

SIGNS = {"👍": "yes", "✅": "yes", "👌": "yes", "👎": "no", "❌": "no"}
SURE_YES = 0.5


def read_answer(text: str, question: Question) -> Verdict | None:
    """None if the words are not about the question."""
    for sign, word in SIGNS.items():
        text = text.replace(sign, f" {word} ")
    text = as_pronoun(question.subject, text.strip())
    last = rule("<second_thought>").split(text)[-1].lstrip(" ,.")
    if has("<plain_yes>|<no>|<unsure>|<negation>", last):
        text = last
    return _by_rule(text) or _by_meaning(text)


def _by_rule(said: str) -> Verdict | None:
    text = rule("<double_negative>").sub("yes", said)
    if has("<sarcasm>|<final_no>", bare(text)):
        return "no"
    if has("<unsure>|^<lead><pondering>", text):
        return "no" if has("<opening_no>", text) else "unsure"
    if has("<overruled_no>", text):
        text = rule("<overruled_no>").sub("yes", text)
    if has("<no>|<not_until>", text):
        return "no"
    if has("<negation>", text):
        return _agreement(text) if _gives_reason(text) else "no"
    if has("<condition>", text):
        return "unsure"
    if has("<stated_yes>", text):
        return _agreement(text)
    if has("<hedge>", text) and not words_besides("<hedge>|<courtesy>", text):
        return "unsure"
    return None


def _gives_reason(text: str) -> bool:
    """In "Sure, it won't take much room" the negative is a reason for the yes."""
    if not has("^<lead><yes>", text) or has("<condition>|<reservation>", text):
        return False
    return not has("<negation>", without("<harmless>", text))


def _agreement(text: str) -> Verdict:
    rest = without("<yes>", text)
    if has("<reservation>|<pondering>|<enquiry>", without("<placing>", rest)):
        return "no" if meaning.best("answers", text)[0] == "no" and has("but", text) else "unsure"
    if has("<stalling>", text) or (text.endswith("?") and not has("<asking>|why", text)):
        return "unsure"
    if not words_besides("<courtesy>|<placing>|<harmless>", rest):
        return "yes"
    scores = meaning.scores("answers", text)
    against = max(scores["no"], scores["unsure"])
    # A plain yes outweighs a doubtful reading of the words that follow it.
    benefit = 0.25 if has("^(<opener> )?<firm_yes>", text) else -0.1
    if not has("it|them|they|they're|it's|that|that's|<favour>", rest):
        benefit -= 0.5 * max(0, meaning.scores("moves", text)["think"])
    if scores["yes"] + benefit > against:
        return "yes"
    return "no" if scores["no"] == against else "unsure"


def _by_meaning(text: str) -> Verdict | None:
    if not words(text):
        return None
    label, score = meaning.best("answers", text)
    if label == "yes":
        doubtful = has("<enquiry>|<reservation>|<stalling>", text) or text.endswith("?")
        return "yes" if score >= SURE_YES and has("<favour>", text) and not doubtful else "unsure"
    if label == "no":
        return "no" if score > meaning.scores("moves", text)["think"] - 0.3 else "unsure"
    return None if label == "other" else "unsure"
