"""A later message: each sentence is a question to answer, or one small edit."""

import re
from dataclasses import dataclass, field

from builder.agents.planning.asks.talk import intent_of
from builder.agents.planning.designing import conversations, guards, wording, workflows
from builder.agents.planning.designing.openings import openings_for
from builder.agents.planning.designing.procedures import restate_inputs
from builder.agents.planning.examples.cases import keep_in_step
from builder.agents.planning.examples.samples import refresh_samples
from builder.agents.planning.interface import Brief, Research, Revision
from builder.agents.planning.language import cues
from builder.agents.planning.language.meaning import nearest, spoken
from builder.agents.planning.language.sentences import Sentence, as_written
from builder.agents.planning.reading.brief import CONVERSING, read_text
from builder.agents.planning.reading.jobs import meant_kind
from builder.agents.planning.reading.roles import role_of
from builder.agents.planning.revising import adding, rewording
from builder.agents.planning.revising.answers import answer_about, is_question
from builder.agents.planning.revising.removing import forbids_a_job, remove
from builder.agents.planning.revising.switching import switch_setting
from builder.agents.planning.topics import settled_by
from builder.agents.shapes.base import AgentType
from builder.agents.shapes.overview import Overview
from studio.engines.session import ModelSession
from studio.text import quoted

SAME_SUBJECT = 0.55
WONDERS = re.compile(r"wonder|curious|know (if|whether)|understand|not clear", re.IGNORECASE)
SETS = re.compile(r"(?:change|set|update) (?:the |our )?(.+?) to (.+)", re.IGNORECASE)
NEW_TEST = re.compile(r"(add|write|include|create) (\w+ ){0,2}tests?\b|test (that|wh)", re.I)
TERMS = ("condition", "forbids", "verify", "specialist", "placeholder")
NOTHING = "Nothing has changed. Tell me what to add, change or remove, or build the draft."


def revise(
    model: ModelSession, overview: Overview, message: str, brief: Brief, research: Research
) -> Revision:
    editor = Editor(model, overview.model_copy(deep=True), brief.type, research)
    if brief.references:
        editor.openings |= adding.add_references(
            model, editor.overview, brief.references, research, converses=brief.type in CONVERSING
        )
    for sentence in read_text(model, message):
        editor.follow(sentence)
    reply = " ".join([*editor.remarks, *_unlimited(editor.overview, overview)])
    if editor.overview == overview:
        return Revision(reply=reply or NOTHING)
    return Revision(
        overview=conclude(model, editor.overview, overview, editor.openings, research), reply=reply
    )


def conclude(
    model: ModelSession,
    edited: Overview,
    before: Overview,
    openings: dict[str, str],
    research: Research,
) -> Overview:
    """Bring what depends on the edited parts into line with them."""
    if not before.capabilities.identity:
        guards.settle_identity(edited, research.identity)
    if edited.nodes != before.nodes:
        workflows.describe_workflow(edited)
    restate_inputs(edited, before)
    refresh_samples(edited, before)
    keep_in_step(edited, before, openings | openings_for(model, edited, before))
    edited.deferred = [note for note in edited.deferred if not settled_by(note, edited, before)]
    return Overview.model_validate(edited.model_dump())


@dataclass
class Editor:
    model: ModelSession
    overview: Overview
    type: AgentType
    research: Research
    openings: dict[str, str] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)

    def follow(self, sentence: Sentence) -> None:
        order = _as_order(sentence)
        text = order.english
        if is_question(sentence):
            self._answer(sentence)
        elif _asks_nothing(text):
            return
        elif NEW_TEST.match(text):
            adding.add_test(self.overview, order.text)
        elif self._adjust(order):
            return
        elif not cues.has(text, "remove"):
            self._follow_meaning(order)
        elif not remove(self.overview, text):
            self._not_found(order)

    def _adjust(self, order: Sentence) -> bool:
        """The edits that code can make from the words alone."""
        return (
            switch_setting(self.overview, order, self.type, self.research)
            or rewording.rename(self.overview, order.text)
            or rewording.correct_figure(self.overview, order.text)
            or adding.add_inputs(self.overview, order.english)
        )

    def _follow_meaning(self, sentence: Sentence) -> None:
        """The model decides, but it can only remove what the sentence speaks against."""
        text = sentence.english
        against = cues.has(text, "forbids") and not cues.has(text, "exception", "condition", "over")
        if against and forbids_a_job(self.overview, text):
            remove(self.overview, f"procedure {text}")
        elif len(text.split()) < 2:
            self.remarks.append(f"I did not understand {quoted(sentence.text)}. {NOTHING}")
        elif (intent := intent_of(self.model, text)) == "question" and WONDERS.search(text):
            self._answer(sentence)
        elif not (intent == "remove" and against and remove(self.overview, f"procedure {text}")):
            self._add(sentence)

    def _add(self, sentence: Sentence) -> None:
        wish = adding.ADD.match(sentence.text)
        if wish and (part := (wish[1] or "").lower()) in ("rule", "fact"):
            self._note(as_written(sentence.text[wish.end() :].lstrip(": ")), part)
        elif stated := SETS.match(sentence.text):
            self._note(as_written(f"{stated[1]}: {stated[2]}"))
        elif (
            openings := adding.add_jobs(self.model, self.overview, sentence, self.research)
        ) is None:
            self._note(sentence)
        else:
            self.openings |= openings
            if re.search(r"\d", sentence.text) or cues.has(sentence.english, *TERMS):
                self._note(sentence, "rule")

    def _note(self, sentence: Sentence, role: str = "") -> None:
        """Keep the sentence, and enforce whatever in it can be."""
        before = self.overview.model_copy(deep=True)
        if self.type in CONVERSING:
            conversations.apply_guards(self.overview, [sentence])
        conversations.use_placeholders(self.overview, sentence)
        rewording.restate_limits(self.overview, before)
        is_fact = (role or role_of(sentence)) == "fact" and self.overview == before
        self._keep(sentence.text, self.overview.facts if is_fact else self.overview.rules)

    def _keep(self, text: str, texts: list[str]) -> None:
        others = [one for one in [*self.overview.rules, *self.overview.facts] if one != text]
        if len(texts) >= wording.MOST:
            self.remarks.append(
                f"There is room for {wording.MOST} rules and as many facts. Remove one first."
            )
        elif (at := nearest(text, others, SAME_SUBJECT)) is not None:
            self.remarks.append(
                f"I also kept {quoted(others[at], 200)} Tell me if that no longer holds."
            )
        wording.keep(texts, [text[:1].upper() + text[1:]] if text else [])

    def _answer(self, sentence: Sentence) -> None:
        self.remarks.append(
            answer_about(self.model, sentence.english, self.overview, self.research)
        )

    def _not_found(self, sentence: Sentence) -> None:
        if cues.starts(sentence.english, "remove"):
            self.remarks.append(
                f"I found nothing in the design for {quoted(sentence.text)} Name it as "
                "the overview does."
            )
        else:  # "We no longer deliver on Sundays" is news.
            self._keep(sentence.text, self.overview.facts)


def _asks_nothing(text: str) -> bool:
    polite = cues.starts(text, "thanks") and len(text.split()) <= 4
    return not text or bool(polite) or cues.has(text, "attached")


def _unlimited(edited: Overview, before: Overview) -> list[str]:
    known = {tool.name for tool in before.tools}
    return [
        f"{quoted(spoken(tool.name))} has no limit yet. Tell me the largest amount that "
        "it may give."
        for tool in edited.tools
        if tool.name not in known and meant_kind(spoken(tool.name)) == "refund"
        if all(one.maximum is None for one in tool.parameters)
    ]


def _as_order(sentence: Sentence) -> Sentence:
    """Without "Could you please"."""
    text = sentence.english
    while found := cues.starts(text, "request"):
        text = text[found.end() :].lstrip(" ,")
    text = re.sub(r"(?i)^(can|could) it ", "It can ", text)
    text = re.sub(r"(?i),? (please|too|as well)(?=\W*$)|\?$", "", text)
    return Sentence(text if sentence.text == sentence.english else sentence.text, text)
