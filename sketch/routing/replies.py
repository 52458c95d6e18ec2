"""Parting a reply to the open question into its answer and whatever else it asks for."""

from sketch.routing import looks, meaning, parking, purpose
from sketch.routing.answers import read_answer
from sketch.routing.clauses import Clause, join, split
from sketch.routing.rules import bare, has, is_all, rule, words_besides
from sketch.routing.steps import Verdict
from sketch.routing.subjects import stems
from sketch.routing.thinking import is_thinking
from sketch.scope import Question


def read_reply(said: str, question: Question) -> tuple[Verdict | None, str]:
    """The verdict, if there is one, and the words that are left to route."""
    if (
        has("<aside>|<musing>|<not_yet_answering>", said)
        and not has("<decided>", said)
        and is_thinking(said)
    ):
        return "unsure", ""
    answer, more = _parts(said, question)
    verdict = read_answer(answer, question) if answer else None
    if verdict == "yes" and has("instead|^not", more):
        return "no", more
    if more:
        return (None if verdict == "unsure" and is_thinking(answer) else verdict), more
    if verdict is None and not stems(said) & stems(question.subject):
        label, score = meaning.best("moves", said)
        # Words that are neither an answer nor plainly something else must not change the page.
        return None, said if label != "think" and score > 0.6 else ""
    return verdict, ""


def _parts(said: str, question: Question) -> tuple[str, str]:
    clauses = split(said)
    for at, clause in enumerate(clauses):
        opening = rule("<short_answer>(?= )").match(clause.text)
        rest = clause.text[opening.end() + 1 :] if opening else ""
        if opening and _is_new_request(Clause(rest), question):
            answer = join([*clauses[:at], Clause(opening[0], clause.joint)])
            return answer, join([Clause(rest), *clauses[at + 1 :]])
        if _is_new_request(clause, question, answered=at > 0):
            return join(clauses[:at]), join(clauses[at:])
    return said, ""


def _is_new_request(clause: Clause, question: Question, answered: bool = True) -> bool:
    text = bare(clause.text)
    if is_all("<lead>(undo|redo)( <last_change>)?", text):
        return True
    if stems(text) & stems(question.subject) or has("if|unless|<unsure>|<double_negative>", text):
        return False
    if not words_besides("<yes>|<no>|<courtesy>|<negation>|<hedge>|<pause>|<for_now>", text):
        return False
    if looks.look_in(text):
        return has(r"^<lead>(<edit_verb>|try)|^<lead>(a bit )?\w+er$|<look_noun>|text", text)
    if has("<fresh_request>", text):
        return True
    if parking.defers(text) and parking.subjects(text):
        return has("^<lead>(the|park|leave the|save the)", text) and has("and|but", clause.joint)
    # After an answer, a statement is usually its reason.
    if answered and not has("and|also|plus", f"{clause.joint}{text[:5]}"):
        return False
    if has("<fact>|<audience_named>|<goal_replaced>", text) and not has(
        "<about_the_question>", text
    ):
        return True
    if purpose.audience_in(text) and not has("<yes>|<no>", text):
        return True
    label, score = meaning.best("answers", text)
    return label == "other" and score > 0.5 and not has("<condition>", text)
