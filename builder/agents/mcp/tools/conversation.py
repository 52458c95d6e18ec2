"""Speaking to the author. Nothing here can answer for them."""

from typing import Literal

from pydantic import Field, ValidationError

from builder.agents.design import replies
from builder.agents.design.designing import MAX_ROUNDS
from builder.agents.drafts import require_no_questions
from builder.agents.mcp.desk import writing
from builder.agents.mcp.registry import JSON, tool
from builder.agents.mcp.tokens import Holder
from builder.agents.parsing import stored
from builder.agents.planning.interface import Brief
from builder.agents.planning.voice import voice_stack_question
from builder.agents.shapes.base import Key, Line, LongText, Shape, Text
from studio.conversations import events
from studio.conversations.models import Gate
from studio.errors import Conflict, Invalid
from studio.questions import MAX_QUESTIONS, Option, Question, QuestionForm
from studio.text import clean_text


class Asked(Shape):
    id: Key
    label: Line = Field(min_length=1, description="A word or two, for moving between questions.")
    prompt: Text = Field(min_length=1)
    options: list[Line] = Field(default=[], max_length=12, description="None: a written answer.")
    multiple: bool = False
    preset: Literal["voice_stack"] | None = Field(default=None, description="In place of options.")


class Asking(Shape):
    title: Line = Field(min_length=1)
    questions: list[Asked] = Field(min_length=1, max_length=MAX_QUESTIONS)


class Reply(Shape):
    text: LongText


class Report(Shape):
    text: Line


@tool(read_only=False)
def ask_design_questions(holder: Holder, sent: Asking) -> JSON:
    """Put a form before the author, then wait for them. Ask only unresolved business decisions
    that change the design. Only the author can answer, and an open form cannot be replaced. There
    are three forms at most. Asking ends an open build."""
    stored(sent)
    form = _form(sent, holder.type)
    with writing(holder) as desk:
        require_no_questions(desk.design)
        brief = desk.state.brief or Brief(type=desk.agent.draft.config.type, text="")
        if brief.rounds >= MAX_ROUNDS:
            raise Conflict(
                f"{MAX_ROUNDS} forms have been asked, which is the limit. "
                "Write what is still open under the overview's `deferred`.",
                code="too_many_forms",
            )
        gate = desk.design.gates.create(type=Gate.QUESTIONS, payload=form.model_dump())
        desk.say(replies.questions(len(form.questions), first=brief.rounds == 0), gate)
        brief.rounds += 1
        desk.state.brief = brief
        desk.state.end_assistants_build()
        events.announce(desk.design, desk.turn, events.CONFIRMATION_REQUIRED, gate=gate.as_block())
    return {"question_set_id": str(gate.pk)}


@tool(read_only=False)
def reply_to_author(holder: Holder, sent: Reply) -> JSON:
    """Say something in the conversation, in plain text, which ends your turn. Use it to answer a
    question, or to say what you changed in the overview."""
    with writing(holder) as desk:
        desk.say(clean_text(sent.text, what="The reply", limit=20_000))
    return {"sent": True}


@tool(read_only=False)
def report_design_progress(holder: Holder, sent: Report) -> JSON:
    """Show the author a short update while you work. No working notes, and no credentials."""
    with writing(holder) as desk:
        desk.note(clean_text(sent.text, what="The update", limit=200))
    return {"shown": True}


def _form(sent: Asking, agent_type: str) -> QuestionForm:
    try:
        questions = [_question(each, agent_type) for each in sent.questions]
        return QuestionForm(title=sent.title, questions=questions)
    except ValidationError as error:
        raise Invalid(error.errors()[0]["msg"].removeprefix("Value error, ")) from None


def _question(asked: Asked, agent_type: str) -> Question:
    if asked.preset:
        if agent_type != "voice" or asked.options or asked.multiple:
            raise Invalid("voice_stack is one choice, for a voice agent, and takes no options.")
        return voice_stack_question(asked.id, asked.prompt)
    return Question(
        id=asked.id,
        label=asked.label,
        prompt=asked.prompt,
        type="text" if not asked.options else "multi" if asked.multiple else "single",
        options=[Option(value=label, label=label) for label in asked.options],
        allow_other=bool(asked.options),
    )
