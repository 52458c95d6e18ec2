"""All that the author has said, sorted for the three planners."""

from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal

from pydantic import BaseModel

from builder.agents.planning.asks.languages import translated
from builder.agents.planning.language.sentences import BULLET
from builder.agents.planning.reading.brief import ENGLISH, NOTHING, language_of
from builder.workspaces.planning import Brief
from sketch.business.reading import cues
from sketch.business.reading.clauses import Clause, Part, Role, clauses_of, parts_refused
from sketch.business.reading.introduction import (
    Introduction,
    ask_who,
    introduction_in_wish,
    likely_name,
    read_introduction,
)
from sketch.understanding.values import values_in
from sketch.understanding.words import as_sentence, bare, pattern, unquoted
from studio.engines.session import ModelSession
from studio.questions import Answered

OURS = "business."  # Begins the ids of the questions that are not the workspace planner's.
NAME, TRADE, PURPOSE, DETAILS, FACTS = (
    OURS + topic for topic in ("name", "trade", "purpose", "details", "facts")
)
OPENING_SENTENCES = 2
LONGEST_NAME = 80
MOST_SORTED = 12  # Sentences that the model is asked about.
A_PLACE = pattern(r"\b(?:we're|we are|find us|based|located|address)\b.*\b(?:in|at|on|is) ")


class Audience(BaseModel):
    meant_for: Literal["customers", "builder"]


SORTING = (
    "A business owner is talking to the builder of their software. Say whether the sentence is "
    "something for their customers to read, or only background for the builder."
)
SORTED = [
    ("We also resole climbing boots.", Audience(meant_for="customers")),
    ("My nephew used to do all the admin.", Audience(meant_for="builder")),
    ("The phone never stops and I fall behind.", Audience(meant_for="builder")),
    ("There is a ramp at the side door.", Audience(meant_for="customers")),
]


@dataclass
class Wishes:
    brief: Brief
    clauses: list[Clause]
    name: str = ""
    trade: str = ""
    facts: list[str] = field(default_factory=list)  # For visitors, in the author's words.
    left_out: list[str] = field(default_factory=list)  # What the model took for background.
    refused: set[Part] = field(default_factory=set)

    def said(self, *roles: Role) -> str:
        """The author's words for these roles, on the lines that they were written on."""
        kept = (clause for clause in self.clauses if clause.role in roles)
        return "\n".join(
            " ".join(_whole(clause) for clause in line)
            for _, line in groupby(kept, key=lambda clause: clause.line)
        )

    def english(self, *roles: Role) -> list[str]:
        return [clause.english for role in roles for clause in self.clauses if clause.role == role]

    def answer(self, question_id: str) -> Answered | None:
        given = (one for one in reversed(self.brief.answers) if not one.unsure)
        return next((one for one in given if one.question.id == question_id), None)

    def typed(self, question_id: str) -> str:
        answer = self.answer(question_id)
        return "" if answer is None or NOTHING.fullmatch(answer.text) else answer.text

    def take(self, found: Introduction) -> None:
        """What is known already stays, and a second account of the trade is one more fact."""
        self.facts += filter(None, [found.trade if self.trade else "", found.more])
        self.name, self.trade = self.name or found.name, self.trade or found.trade

    @property
    def introduction(self) -> str:
        """Who the author is, for a planner."""
        if pattern(r"(?:an?|the) ").match(self.trade):
            return as_sentence(f"I run {', '.join(filter(None, [self.name, self.trade]))}")
        if self.trade and not pattern(r"(?:i|we)\b").match(self.trade) and self.in_english:
            return as_sentence(f"My business is {self.trade}")
        return as_sentence(self.trade or (self.name and f"I run {self.name}"))

    @property
    def in_english(self) -> bool:
        return all(clause.listed or clause.text == clause.english for clause in self.clauses)


def read_wishes(model: ModelSession, brief: Brief) -> Wishes:
    text = "\n\n".join([brief.text, *brief.notes])
    foreign = language_of(text) != ENGLISH
    wishes = Wishes(
        brief, clauses_of(text, lambda said: translated(model, said, ENGLISH) if foreign else said)
    )
    _find_refusals(wishes)
    about = [clause for clause in wishes.clauses if clause.role == "about"]
    _introduce(model, wishes, about)
    wishes.facts += [fact for clause in wishes.clauses if (fact := _told(clause))]
    _sort_facts(model, wishes, about)
    wishes.facts += wishes.typed(FACTS).splitlines()
    return wishes


def _whole(clause: Clause) -> str:
    return clause.text if clause.listed or clause.text.endswith(":") else as_sentence(clause.text)


def _find_refusals(wishes: Wishes) -> None:
    for text in wishes.english("refusal"):
        wishes.refused |= parts_refused(text)
        if cues.HAS_A_PAGE.search(text) and not wishes.english("page"):
            wishes.refused.add("page")


def _introduce(model: ModelSession, wishes: Wishes, about: list[Clause]) -> None:
    """Takes the sentences that it uses out of `about`."""
    wishes.name = unquoted(wishes.typed(NAME))
    if told := wishes.typed(TRADE):
        found = read_introduction(told)
        wishes.take(found if found.trade else Introduction(found.name, bare(told)))
    for clause in [each for each in about[:OPENING_SENTENCES] if not each.listed]:
        found = read_introduction(clause.english)
        if clause.english != clause.text:
            name = found.name if found.name in clause.text else ""
            found = Introduction(name, bare(clause.text) if found.trade else "")
        # After the opening, only "called" shows that a name is the business's.
        names = found.name and (clause is wishes.clauses[0] or not wishes.trade or _calls(clause))
        if names or (found.trade and not wishes.trade):
            wishes.take(found)
            about.remove(clause)
    for text in wishes.english("page", "agent", "tables", "aside"):
        found = introduction_in_wish(text)
        if not wishes.trade or (found.name and not wishes.name):
            wishes.take(Introduction(found.name, "" if wishes.trade else found.trade, found.more))
    wishes.name = wishes.name or likely_name(" ".join(each.text for each in wishes.clauses[:2]))
    if not wishes.trade and (about or wishes.name or wishes.english("aside")):
        wishes.take(ask_who(model, " ".join(filter(None, [wishes.typed(NAME), wishes.brief.text]))))
    wishes.name = " ".join(wishes.name.split())[:LONGEST_NAME]


def _calls(clause: Clause) -> bool:
    return bool(pattern(r"\b(?:called|named)\b").search(clause.english))


def _told(clause: Clause) -> str:
    """The fact in "the page should say that we deliver"."""
    if clause.role not in ("page", "agent") or clause.english != clause.text:
        return ""
    found = cues.TELLING.search(clause.text)
    return clause.text[found.end() :].replace(")", "") if found else ""


def _sort_facts(model: ModelSession, wishes: Wishes, about: list[Clause]) -> None:
    """Code keeps prices, hours and addresses. Of the rest, the model may hold some back."""
    doubtful = [clause for clause in about if not _is_plainly_public(clause)][:MOST_SORTED]
    verdicts = model.each(
        lambda clause: model.ask(
            Audience, instruction=SORTING, examples=SORTED, text=clause.english[:300], max_tokens=20
        ),
        doubtful,
    )
    held = [one for one, its in zip(doubtful, verdicts, strict=True) if its.meant_for == "builder"]
    wishes.left_out = [clause.text for clause in held]
    wishes.facts += [
        BULLET.sub("", clause.text, count=1) if BULLET.match(clause.text) else clause.text
        for clause in about
        if clause not in held and not clause.text.endswith(":")
    ]


def _is_plainly_public(clause: Clause) -> bool:
    exact = any(kind != "number" for kind, _ in values_in(clause.english))
    heading = clause.text.endswith(":")
    return exact or heading or clause.listed or bool(A_PLACE.search(clause.english))
