"""A message at the review: each request in it goes to the part that it is about."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from pydantic import BaseModel

from builder.records.plan import PlanField
from builder.workspaces import planning
from builder.workspaces.planning import Brief, Progress
from builder.workspaces.planning.language.names import mentions
from sketch.business.memory import Blueprint
from sketch.business.planning.assistant import plan_assistant, revise_assistant
from sketch.business.planning.intake import purpose_in
from sketch.business.planning.page import revise_page
from sketch.business.planning.tables import ask_for, repurpose
from sketch.business.reading import cues
from sketch.business.reading.clauses import parts_refused
from sketch.business.reading.wishes import Wishes
from sketch.routing.looks import look_in
from sketch.understanding.values import values_in
from sketch.understanding.words import (
    bare,
    key_words,
    list_entries,
    pattern,
    sentences,
    split_outside_quotes,
    without_article,
)
from studio.conversations.run import Run
from studio.errors import Invalid
from studio.text import quoted

MOST_REQUESTS = 20
Target = Literal["tables", "page", "assistant"]

NEXT_REQUEST = pattern(rf"""(?:[,;]|,? and|,? but)(?: then| also)?\s
    (?=(?:add|remove|delete|drop|rename|make|change|have|ask for|the (?:{cues.PAGE}
    |{cues.AGENT}|form))\s
    (?!it\b|them\b))""")
BRINGING = pattern(rf"""(?:.*\b)?(?:add|want|need|include|have|bring back|keep|like)
    \s(?:an?|the) (?P<part>{cues.PAGE}|{cues.AGENT})(?: (?:back|too|after all|as well
    |please))*\W*""")
ASKING = pattern(r"""\b(?:(?P<not>don't|do not|stop|no need to|shouldn't|not) )?
    (?:ask(?:s|ing)?(?: \w+)? for|collect) (?P<what>.+)
    |\b(?:add|(?P<off>remove|drop|take)) (?P<that>.+?)(?: field| box)? (?:to|on|from
    |off) the \w* ?form""")
VISITORS_CAN = pattern(r"""(?:(?:people|visitors|customers|clients|they) (?:should|can|must|need to)
    (?: be able to)?|let (?:people|visitors|customers|clients|them)
    |the form (?:is|should be) for) (?P<what>(?:(?:ask for|request|place|send|make|get) )?
    (?:(?:an?|us an?) )?\w+(?:[ -]up)?(?: requests?| online)?)
    (?:,? (?:instead|not|rather)\b.*)?\W*""")
FILLER = pattern(r"^(?:their|also) | (?:too|as well|please|(?:on|in) the (?:\w+ )?form)\b.*")
ON_THE_PAGE = pattern(
    r"\b(?:headline|heading|tagline|section|button|font|colou?rs?|layout|faqs?)\b"
)
IN_THE_TABLES = pattern(r"\b(?:(?<!book a )tables?|fields?|columns?|status(?:es)?|board|kanban)\b")
BY_THE_ASSISTANT = pattern(r"\b(?:greet\w*|tone|hand (?:\w+ )?over)\b")
A_FACT = pattern(r"(?:we|i|our|my|call it|it's called)\b(?!'d| (?:want|need|would|don't need))")
LEAD_IN = pattern(
    rf"""^(?:(?:on|in|for) )?the (?:{cues.PAGE}|{cues.AGENT})[,:] | (?:on|to
    |from) the {cues.PAGE}\W*$"""
)


class Which(BaseModel):
    part: Target


WHICH = (
    "A business owner asks for a change. Is it to their private tables of records, "
    "their public web page, or how their chat assistant behaves?"
)
EXAMPLES = [
    ("I also deal with suppliers", Which(part="tables")),
    ("Be more cheerful with people", Which(part="assistant")),
    ("Mention the ramp at the side door", Which(part="page")),
]


@dataclass
class Reviser:
    run: Run
    blueprint: Blueprint  # Changed in place.
    wishes: Callable[[], Wishes]
    progress: Progress
    remarks: list[str] = field(default_factory=list)

    def follow(self, message: str) -> None:
        self.blueprint.inbox()  # Says what to put back, if the card was used to take it away.
        if pattern(r"(?m):\s*$").search(message) and IN_THE_TABLES.search(message):
            self._tables(message)  # A heading and its list belong together.
            return
        requests = [
            bare(piece)
            for sentence in sentences(message)
            for piece in split_outside_quotes(NEXT_REQUEST, sentence)
        ]
        for request in requests[:MOST_REQUESTS]:
            own = (self._switch_part, self._change_purpose, self._change_questions)
            if not any(obey(request) for obey in own):
                self._pass_on(request)
        if left := requests[MOST_REQUESTS:]:
            self.remarks.append(
                f"I take {MOST_REQUESTS} changes at a time. Send it again from {quoted(left[0])}."
            )

    def _switch_part(self, request: str) -> bool:
        blueprint, bringing = self.blueprint, BRINGING.fullmatch(request)
        if refused := parts_refused(request):
            blueprint.has_page &= "page" not in refused
            blueprint.outline = None if "agent" in refused else blueprint.outline
        elif bringing and cues.NAMED_PART["page"].search(bringing["part"]):
            blueprint.has_page = True
        elif bringing and blueprint.outline is None:
            blueprint.outline = plan_assistant(self.run, self.wishes())
        return bool(refused or bringing)

    def _change_purpose(self, request: str) -> bool:
        found, intake = VISITORS_CAN.fullmatch(request), self.blueprint.intake
        if not (key := found and purpose_in(found["what"])):
            return False
        if intake.wording:
            self.remarks.append("To change what visitors can do, decline this plan and say so.")
        elif key != intake.purpose:
            repurpose(self.blueprint.proposal, intake, key)
        return True

    def _change_questions(self, request: str) -> bool:
        """What the form asks, the assistant asks too."""
        found = ASKING.search(request)
        if not found or pattern(r"\b(?:if|when|never)\b").search(request):
            return False
        before, intake = self.blueprint.model_copy(deep=True), self.blueprint.intake
        table = intake.table_in(self.blueprint.proposal.plan)
        assert table
        for entry in list_entries(FILLER.sub("", found["what"] or found["that"])):
            label = FILLER.sub("", without_article(entry))
            if not (found["not"] or found["off"]):
                ask_for(table, intake, label[:60], required="optional" not in request)
                continue
            keys = {each.key for each in table.fields if _is_called(each, label)}
            if not any(one.key in keys for one in intake.asked):
                self.remarks.append(f"Visitors are not asked for {quoted(label)}.")
            intake.asked = [one for one in intake.asked if one.key not in keys]
        self._keep_if_sound(before)
        return True

    def _pass_on(self, request: str) -> None:
        target = self._target(request)
        if target == "tables":
            self._tables(request)
        elif target == "page":
            text = LEAD_IN.sub("", request)
            self.blueprint.sketch, remarks = revise_page(
                self.run.model, self.blueprint.sketch, text
            )
            self.remarks += remarks
        elif outline := self.blueprint.outline:
            text = LEAD_IN.sub("", request)
            self.blueprint.outline, remark = revise_assistant(self.run.model, outline, text)
            self.remarks.append(remark)
        else:
            self.remarks.append("There is no assistant in this plan. Say “add an assistant” first.")

    def _target(self, request: str) -> Target:
        names = [table.name for table in self.blueprint.proposal.plan.objects]
        if cues.NAMED_PART["agent"].search(request) or BY_THE_ASSISTANT.search(request):
            return "assistant"
        if cues.NAMED_PART["page"].search(request) or ON_THE_PAGE.search(request):
            return "page"
        if IN_THE_TABLES.search(request) or cues.NAMED_PART["tables"].search(request):
            return "tables"
        if pattern(r"(?:when|whenever|rename|link)\b").match(request) and mentions(request, names):
            return "tables"
        if cues.INSTRUCTING.match(request):
            return "assistant"
        if values_in(request) or A_FACT.match(request) or look_in(request):
            return "page"
        if mentions(request, names):
            return "tables"
        asked = self.run.model.ask(
            Which, instruction=WHICH, examples=EXAMPLES, text=request[:300], max_tokens=20
        )
        return asked.part

    def _tables(self, request: str) -> None:
        before = self.blueprint.model_copy(deep=True)
        brief = Brief(text=before.sketch.goal)
        after = planning.revise(self.run.model, brief, before.proposal, request, self.progress)
        self.remarks += [each for each in after.notices if each not in before.proposal.notices]
        self.blueprint.proposal = after
        self._keep_if_sound(before)

    def _keep_if_sound(self, before: Blueprint) -> None:
        try:
            self.blueprint.inbox()
        except Invalid as refusal:
            self.blueprint = before
            self.remarks.append(refusal.message)


def _is_called(field: PlanField, words: str) -> bool:
    """“The date” is the preferred date, and “their email address” the email."""
    said, label = key_words(words), key_words(field.label)
    return bool(said and label) and (said <= label or field.type in said)
