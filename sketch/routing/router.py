"""Deciding what a phrase asks for, before any language model is called."""

from sketch.routing import looks, meaning, parking, purpose, questions, speech
from sketch.routing.clauses import join
from sketch.routing.reading import Reading, read
from sketch.routing.replies import read_reply
from sketch.routing.rules import bare, has, is_all, rule, words
from sketch.routing.steps import (
    Answer,
    Ask,
    Audience,
    Content,
    Goal,
    Look,
    Park,
    Step,
    Think,
)
from sketch.routing.subjects import returning
from sketch.routing.thinking import after_pause, is_thinking
from sketch.routing.versions import version_in
from sketch.scope import Parked, Question, Scope

# Anything longer is pasted text, not a remark. This also bounds the time that rules can take.
LONGEST_ROUTED = 800
LONGEST_VAGUE_WORDS = 10
WARM_EVERY = 12
NAMING_IT = "((and|but) )?(just )?(call|name|title|label) (it|that|them) (?P<name>.+)"


def route(phrase: str, scope: Scope, page_words: str = "") -> list[Step]:
    """The steps that a phrase asks for, in order. There is always at least one.

    Only English is routed by rule: other languages go to understanding as they are.
    """
    said = speech.plain(phrase) if len(phrase) <= LONGEST_ROUTED else ""
    if len(phrase) > LONGEST_ROUTED or not speech.is_english(said):
        return _unrouted(phrase.strip(), scope)
    if scope.question:
        return _answer(said, scope.question, scope, page_words) or [Think()]
    return _request(said, scope, page_words) or [Think()]


def warm() -> None:
    """Compile the rules and fit the sorters, so that the first phrase is as quick as the rest."""
    idea = Parked(subject="gift cards")
    waiting = Scope(goal="a shop", parked=[idea])
    asked = Scope(goal="a shop", parked=[idea], question=questions.unpark(idea, "").question)
    for name, scope in (("moves", waiting), ("moods", Scope()), ("answers", asked)):
        for phrases in meaning.examples(name).values():
            for phrase in phrases[::WARM_EVERY]:
                route(phrase, scope)


def _unrouted(text: str, scope: Scope) -> list[Step]:
    if not text:
        return [Think()]
    return [Content(text) if scope.goal else Goal(purpose.goal_in(text[:LONGEST_ROUTED]), text)]


def _answer(said: str, question: Question, scope: Scope, page_words: str) -> list[Step]:
    settled = scope.model_copy(
        update={
            "question": None,
            "parked": [p for p in scope.parked if p.subject != question.subject],
        }
    )
    if question.kind == "clarify":
        return _clarification(said, question, settled, page_words)
    naming = rule(NAMING_IT).search(said) if question.kind == "unpark" else None
    if naming and read_reply(bare(said[: naming.start()]), question) == ("yes", ""):
        return [Answer("yes"), Content(f"Call the {question.subject} section {naming['name']}")]
    verdict, more = read_reply(said, question)
    if verdict is None:
        return _request(more, scope, page_words)
    return [Answer(verdict), *_request(more, settled, page_words)]


def _clarification(said: str, question: Question, scope: Scope, page_words: str) -> list[Step]:
    if is_all("<lead>(<no>|nothing|leave it)( <softener>)?", bare(said)):
        return [Answer("no")]
    if question == questions.NEW_GOAL.question and not is_thinking(said):
        return [questions.change_goal(scope.goal, purpose.goal_in(speech.tidy(said)), said)]
    steps = _request(said, scope, page_words)
    # Having asked once, let understanding make what it can of the reply.
    unclear = steps and isinstance(steps[-1], Ask) and steps[-1].question.kind == "clarify"
    return [Content(speech.tidy(said))] if unclear else steps


def _request(said: str, scope: Scope, page_words: str) -> list[Step]:
    text = speech.tidy(said)
    if not words(text):
        return []
    if found := version_in(text, scope.goal):
        return [found[0], *_request(found[1], scope, page_words)]
    if is_thinking(said) and not _is_plain_request(text, scope):
        return []
    text = after_pause(text)
    if scope.goal and (ask := _change_of_goal(text, scope, page_words)):
        return [ask]
    reading = read(text, page_words)
    unread = reading.content and not (reading.wishes or reading.parked)
    if unread and parking.sounds_deferred(text) and not returning(text, scope, page_words):
        reading = Reading(parked=parking.subjects(text))
    if _conflict(reading, text):
        return [questions.WHICH_WAY]
    steps = [Park(subject, text) for subject in dict.fromkeys(reading.parked)]
    return _in_order([*steps, *_changes(reading, text, scope, page_words)])


def _is_plain_request(text: str, scope: Scope) -> bool:
    """Some requests are too short or too casual to be told from thinking by their meaning."""
    text = after_pause(text)
    if has("<pondering>|<pause>|<aside>|<broken_off>|or", text):
        return False
    if has("<casual_request>", text) or looks.look_in(bare(text)):
        return True
    if parking.defers(text) and parking.subjects(text):
        return meaning.scores("moves", text)["think"] < 0.7
    return has("<bringing>", text) and returning(text, scope, "") is not None


def _change_of_goal(text: str, scope: Scope, page_words: str) -> Ask | None:
    new = purpose.new_goal_in(text, scope.goal)
    if new is None or parking.defers(text) or looks.look_in(bare(text), page_words):
        return None
    if not has("<starting_over>|about", text) and purpose.audience_in(text):
        return None
    return questions.change_goal(scope.goal, new, text)


def _conflict(reading: Reading, text: str) -> bool:
    if len(reading.wishes) > 1 and not reading.content and has("or", text):
        return True
    # "Calm but cheerful" is a taste, not a contradiction.
    ways = {(wish.field, wish.by) for wish in reading.wishes if wish.by}
    return any((field, -by) in ways for field, by in ways if field != "calmness")


def _changes(reading: Reading, text: str, scope: Scope, page_words: str) -> list[Step]:
    steps: list[Step] = []
    content, audience = join(reading.content), reading.audience
    if content and not scope.goal and not purpose.is_only_a_detail(content):
        goal = purpose.goal_in(content)
        steps.append(Goal(goal, content if reading.parked or reading.wishes else text))
        audience = audience or purpose.audience_of_goal(goal)
    elif content:
        steps.append(_content(content, scope, page_words))
    if audience:
        steps.append(Audience(audience))
    if reading.wishes:
        steps.append(Look(tuple(reading.wishes)))
    return steps


def _content(text: str, scope: Scope, page_words: str) -> Step:
    if idea := returning(text, scope, page_words):
        return questions.unpark(idea, text)
    if is_all("<vague_request>", bare(text)):
        return questions.WHAT_CHANGE
    brief = len(words(text)) <= LONGEST_VAGUE_WORDS
    if brief and looks.is_about_look(text) and not has("<page_part>", text):
        return questions.WHAT_LOOK
    return Content(text)


def _in_order(steps: list[Step]) -> list[Step]:
    return sorted(steps, key=lambda step: isinstance(step, Ask))
