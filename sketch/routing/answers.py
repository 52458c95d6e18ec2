"""Reading an answer to the open question. Whatever is in doubt is not a yes."""

from sketch.routing import meaning
from sketch.routing.rules import bare, has, rule, without, words, words_besides
from sketch.routing.steps import Verdict
from sketch.routing.subjects import as_pronoun
from sketch.scope import Question

SIGNS = {"👍": "yes", "✅": "yes", "👌": "yes", "👎": "no", "❌": "no"}
SURE_YES, LIKELY = 0.55, 0.3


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
    if has("<sarcasm>", text) and not has("right (now|away)", text):
        return "no"
    if has("<unsure>", text) or has("^<lead><pondering>", text):
        return (
            "no"
            if has("^(no|nope|nah)(?! (idea|clue|opinion|preference|i mean))[,.] <word>", text)
            else "unsure"
        )
    if has("<no>|<negation>", text):
        return _refusal(text)
    if has("<condition>", text):
        return "unsure"
    if has("<yes>", text):
        return _agreement(text)
    if has("<hedge>", text) and not words_besides("<hedge>|<courtesy>", text):
        return "unsure"
    return None


def _refusal(text: str) -> Verdict:
    """A yes with a negative beside it is a yes only if the negative is about something else."""
    first, *reasons = rule(r"(?<=[,.;!] )(?=\w)<word>").split(text)
    if has("^<lead>no (go ahead|do it|go on|go for it)", text):
        return "unsure"
    opens_with_yes = has("^<lead><yes>", first) and not has("<no>|<negation>", first)
    if reasons and opens_with_yes and not has("<no>|but|not|don't|<condition>", text):
        return _agreement(text)
    return "no"


def _agreement(text: str) -> Verdict:
    rest = without("<yes>", text)
    wavering = has(
        "<hedge>|<pause>|<pondering>|but|though|although|except",
        without("(could|can) you|just", rest),
    )
    if wavering or has("<enquiry>", text) or text.endswith(("?", "...", "…")):
        return "unsure"
    if not words_besides("<courtesy>", rest):
        # "Okay so" and "okay, um" only fill a silence.
        return (
            "unsure"
            if has("^<lead>(ok|okay|alright)( (so|well|and|<filler>))+$", bare(text))
            else "yes"
        )
    label, _ = meaning.best("answers", text)
    if label == "yes":
        return "yes"
    if has("^(<filler> )?(yes|yep|yup|yeah|absolutely|definitely|sure)", text) and label == "other":
        return "yes"
    return "no" if label == "no" else "unsure"


def _by_meaning(text: str) -> Verdict | None:
    if not words(text):
        return None
    label, score = meaning.best("answers", text)
    if label == "yes":
        doubtful = has("<enquiry>|maybe|perhaps|possibly|might|<pause>", text) or text.endswith("?")
        return "yes" if score >= SURE_YES and not doubtful else "unsure"
    if label == "no" and score >= LIKELY:
        return "no"
    return None if label == "other" else "unsure"
