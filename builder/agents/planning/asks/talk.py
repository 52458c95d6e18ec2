"""Questions about facts, and about an author's later messages."""

from typing import Literal

from pydantic import BaseModel, Field

from builder.agents.planning.asks.jobs import Said
from studio.engines.session import ModelSession

Intent = Literal["question", "add", "remove", "change"]


class Asked(BaseModel):
    question: Said


def question_for(model: ModelSession, fact: str, piece: str) -> str:
    return model.ask(
        Asked,
        instruction="Write the short question that a customer asks to get this answer.",
        examples=[
            ("Canoe hire is $20 a day.\nAnswer: $20", Asked(question="How much is canoe hire?")),
            ("We open at 8am on Dock Road.\nAnswer: 8am", Asked(question="What time do you open?")),
        ],
        text=f"{fact[:300]}\nAnswer: {piece}",
    ).question


class Wish(BaseModel):
    intent: Intent


def intent_of(model: ModelSession, sentence: str) -> Intent:
    return model.ask(
        Wish,
        instruction="Someone is reviewing the design of their assistant. Do they ask a question, "
        "add something, remove something, or change something that is there?",
        examples=[
            ("We also hire out paddles for $3.", Wish(intent="add")),
            ("We can do without the route advice", Wish(intent="remove")),
            ("I wonder whether it works at night", Wish(intent="question")),
            ("Hire went up to $25", Wish(intent="change")),
            ("Never promise good weather.", Wish(intent="add")),
        ],
        text=sentence[:400],
        tier="strong",
    ).intent


class Reply(BaseModel):
    answer: str = Field(max_length=400)


def answer_from(model: ModelSession, question: str, notes: str) -> str:
    return model.ask(
        Reply,
        instruction="Answer the question in one or two sentences, from the notes alone.",
        examples=[
            (
                "Notes:\nIt can hire out canoes.\nHire is $20.\nQuestion: What does it charge?",
                Reply(answer="Hire is $20."),
            )
        ],
        text=f"Notes:\n{notes}\nQuestion: {question[:400]}",
        tier="strong",
    ).answer


class Advice(BaseModel):
    instruction: str = Field(max_length=200)


def advice_for(model: ModelSession, goal: str, failure: str) -> str:
    return model.ask(
        Advice,
        instruction="An assistant failed a test. Write one instruction that would make it reach "
        "the goal. Add no facts.",
        examples=[
            (
                "Goal: It mentions life jackets.\nFailure: It only confirmed the booking.",
                Advice(instruction="Mention life jackets when confirming a booking."),
            )
        ],
        text=f"Goal: {goal[:300]}\nFailure: {failure[:900]}",
        tier="strong",
    ).instruction


class Title(BaseModel):
    title: str = Field(max_length=40)


def title_of(model: ModelSession, brief: str) -> str:
    return model.ask(
        Title,
        instruction="Name this assistant in two to four plain words from the text.",
        examples=[
            ("When a kiln log comes in, sort it and text Bo.", Title(title="Kiln log sorter"))
        ],
        text=brief[:200],
    ).title
