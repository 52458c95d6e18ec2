"""One turn's phrases, taken step by step. Nothing here is saved, so it can be tried out first."""

from dataclasses import dataclass, field
from functools import lru_cache

from sketch import look, pictures, routing, understanding
from sketch.connections import obeying, steering, wishes
from sketch.content import Content
from sketch.difference import describe
from sketch.documents import Documents
from sketch.history import NOTHING_TO_REDO, NOTHING_TO_UNDO
from sketch.models import Page
from sketch.scope import Parked, Question, Scope
from sketch.timeline import Timeline
from sketch.understanding import Draft, Model
from sketch.understanding.words import key_words
from studio.errors import Invalid
from studio.text import listed, quoted

MAX_HELD = 50
MAX_PARKED = 50
SAYS_SOMETHING = 3  # With this many key words, what sounded like thinking may not have been.

HELD = "I’m holding that until you have answered: {}"
LISTENING = "Take your time."
THINKING = "Take your time. If that was meant for the page, start it with “Say that”."
UNCHANGED = "The page already says that, so I left it as it is."


@dataclass
class Change:
    """What one phrase has done so far."""

    draft: Draft
    style: look.Style
    scope: Scope
    told: Content  # The words as of the last reply about them.
    done: list[str] = field(default_factory=list)


class Sitting:
    def __init__(self, page: Page, model: Model, frozen: frozenset[str] = frozenset()) -> None:
        """`frozen` holds the addresses of texts that were edited by hand after the phrase."""
        self.page, self.model, self.frozen = page, model, frozen
        self.timeline = Timeline(page)
        self.documents = Documents(page)
        self.held: list[str] = list(page.held)
        self.replies: list[str] = []
        self.asked = False

    @property
    def reply(self) -> str:
        return " ".join(dict.fromkeys(self.replies)) or LISTENING

    def hear(self, phrase: str, turn_number: int) -> None:
        question = self.timeline.scope.question
        if question and turn_number <= self.page.said_before_question:
            self._hold(phrase, question)
            return
        steps = self._route(phrase)
        if question and self.held and not isinstance(steps[0], routing.Answer | routing.Think):
            self.timeline.scope.question = None  # They moved on; what waited comes first.
            self.held.append(phrase)
        else:
            self._take(phrase, steps)
        while self.held and not self.timeline.scope.question:
            phrase = self.held.pop(0)
            self._take(phrase, self._route(phrase))

    def _hold(self, phrase: str, question: Question) -> None:
        if len(self.held) >= MAX_HELD:
            raise Invalid(f"{MAX_HELD} phrases are waiting already. Answer first: {question.text}")
        self.held.append(phrase)
        self.replies.append(HELD.format(question.text))

    def _route(self, phrase: str) -> tuple[routing.Step, ...]:
        content, scope = self.timeline.current.typed_content, self.timeline.scope
        words = "\n".join(filter(None, content.texts().values()))
        steps = _routed(phrase, scope.model_dump_json(), words)
        return steering.steer(phrase, steps, scope, content)

    def _take(self, phrase: str, steps: tuple[routing.Step, ...]) -> None:
        if steps == (routing.Think(),):
            self.replies.append(THINKING if len(key_words(phrase)) >= SAYS_SOMETHING else LISTENING)
            return
        if not isinstance(steps[0], routing.Answer):
            self.timeline.scope.question = None
        change = self._begin(phrase)
        for step in steps:
            if isinstance(step, routing.Undo | routing.Redo):
                self._finish(change, phrase)
                self._travel(back=isinstance(step, routing.Undo))
                change = self._begin(phrase)
            else:
                self._step(step, change)
        self._finish(change, phrase)

    def _begin(self, phrase: str) -> Change:
        version = self.timeline.current
        draft = Draft(
            version.typed_content,
            goal=self.timeline.scope.goal,
            said=phrase,
            frozen=self.frozen,
            earlier=self.timeline.previous_content,
            attached=lambda: [source.upload.sha256 for source in pictures.attached(self.page)],
            documents=self.documents.take,
            connect=obeying.obey,
        )
        scope = self.timeline.scope.model_copy(deep=True)
        return Change(draft, version.typed_style, scope, version.typed_content)

    def _finish(self, change: Change, phrase: str) -> None:
        content = change.draft.content.checked()
        self.timeline.add(content, change.style, change.scope, " ".join(change.done), phrase)

    def _step(self, step: routing.Step, change: Change) -> None:
        scope = change.scope
        match step:
            case steering.Pick(choice=choice, phrase=phrase):
                scope.question, change.draft.choice = None, choice
                obeying.obey(change.draft, phrase)
                self._tell(change)
            case routing.Answer(verdict=verdict) if scope.question:
                self._answer(scope.question, verdict, change)
            case routing.Park(subject=subject, phrase=phrase):
                self._park(Parked(subject=subject, phrase=phrase), scope)
            case routing.Ask(question=question):
                scope.question, self.asked = question, True
                self.replies.append(question.text)
            case routing.Goal(goal=goal, text=text):
                self._open(goal, text, change)
            case routing.Audience(audience=audience):
                scope.audience = audience
                understanding.address(change.draft, audience)
                self._tell(change)
            case routing.Look(wishes=wished):
                change.style, reply = look.apply(change.style, wished)
                self._did(change, reply)
            case routing.Content(text=text):
                understanding.understand(change.draft, text, self.model)
                self._tell(change)

    def _answer(self, question: Question, verdict: str, change: Change) -> None:
        scope = change.scope
        if verdict == "unsure":
            self.replies.append("No hurry. The page stays as it is until you decide.")
            return
        scope.question = None
        if verdict == "no":
            parked = question.kind == "unpark"
            self.replies.append("All right, it stays for later." if parked else "Left as it is.")
        elif question.kind == "unpark":
            scope.parked = [idea for idea in scope.parked if idea.subject != question.subject]
            draft, subject = change.draft, question.subject
            obeying.obey(draft, f"add {subject}")
            if draft.content == change.told and not draft.question:
                understanding.include(draft, subject, question.phrase, self.model)
            self._tell(change)
        elif question.kind == "new_goal":
            change.draft = Draft(Content(), connect=obeying.obey)
            change.style, change.scope = look.Style(), Scope()
            self._open(question.subject, question.phrase, change)
        else:
            self.replies.append("Tell me in other words what you would like.")

    def _park(self, idea: Parked, scope: Scope) -> None:
        if idea.subject.casefold() not in {each.subject.casefold() for each in scope.parked}:
            if len(scope.parked) >= MAX_PARKED:
                raise Invalid(f"Up to {MAX_PARKED} ideas can be kept for later.")
            scope.parked.append(idea)
        self.replies.append(f"I’ll keep {quoted(idea.subject)} for later.")

    def _open(self, goal: str, text: str, change: Change) -> None:
        (text, form), goal = wishes.without_first_form(text), wishes.without_first_form(goal)[0]
        change.scope.goal = change.draft.goal = goal
        if change.style == look.Style():
            change.style = look.first_style(goal)
        understanding.open_page(change.draft, text, self.model)
        understanding.use_documents(change.draft)
        change.told = change.draft.content.model_copy(deep=True)
        titles = [quoted(section.title) for section in change.told.sections]
        sections = f", with {listed(titles)}" if titles else ""
        self._did(change, f"Started a page for {quoted(goal)}{sections}.")
        if (form and obeying.obey(change.draft, form)) or change.draft.question:
            self._tell(change)
        if not change.scope.question:
            self.replies.append("Tell me what to add or change.")

    def _tell(self, change: Change) -> None:
        """Say what really became of the words."""
        draft = change.draft
        if difference := describe(change.told, draft.content):
            self._did(change, difference)
        if draft.question:
            change.scope.question, self.asked = draft.question, True
            draft.remarks, draft.question = [*draft.remarks, draft.question.text], None
        self.replies += draft.remarks or ([] if difference else [UNCHANGED])
        change.told, draft.remarks = draft.content.model_copy(deep=True), []

    def _did(self, change: Change, sentence: str) -> None:
        change.done.append(sentence)
        self.replies.append(sentence)

    def _travel(self, *, back: bool) -> None:
        if version := self.timeline.undo() if back else self.timeline.redo():
            self.replies.append(f"{'Undone' if back else 'Done again'}: {version.summary}")
        else:
            self.replies.append(NOTHING_TO_UNDO if back else NOTHING_TO_REDO)


@lru_cache(maxsize=32)
def _routed(phrase: str, scope: str, page_words: str) -> tuple[routing.Step, ...]:
    """A phrase is routed when it is admitted, and again when it is taken."""
    return tuple(routing.route(phrase, Scope.model_validate_json(scope), page_words))
