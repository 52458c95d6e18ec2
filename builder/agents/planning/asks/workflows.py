"""Questions about a background agent's work."""

from typing import Literal

from pydantic import BaseModel, Field

from builder.agents.planning.asks.jobs import Said
from studio.engines.session import ModelSession


class WorkStep(BaseModel):
    words: Said
    type: Literal["extract", "classify", "write", "fetch", "act"]


class WorkSteps(BaseModel):
    steps: list[WorkStep] = Field(max_length=10)


def steps_in(model: ModelSession, text: str) -> list[WorkStep]:
    return model.ask(
        WorkSteps,
        instruction="List the steps of this automation, copying the words of each. Leave out what "
        "starts it, and what it must not do.",
        examples=[
            (
                "When a kiln log comes in, note the kiln and heat, mark it fine or faulty, look up "
                "its owner, sum it up and text Bo. Never turn it off.",
                WorkSteps(
                    steps=[
                        WorkStep(words="note the kiln and heat", type="extract"),
                        WorkStep(words="mark it fine or faulty", type="classify"),
                        WorkStep(words="look up its owner", type="fetch"),
                        WorkStep(words="sum it up", type="write"),
                        WorkStep(words="text Bo", type="act"),
                    ]
                ),
            ),
            ("Make our office run better.", WorkSteps(steps=[])),
        ],
        text=text,
        tier="strong",
        max_tokens=600,
    ).steps


class Incoming(BaseModel):
    message: str = Field(max_length=200)


def sample_input(model: ModelSession, work: str, option: str) -> str:
    return model.ask(
        Incoming,
        instruction="Write one short incoming message that plainly belongs in the category.",
        examples=[
            (
                "Sort kiln logs as fine or faulty.\nCategory: faulty",
                Incoming(message="The kiln is faulty: it cut out twice and smells of burning."),
            )
        ],
        text=f"{work[:200]}\nCategory: {option}",
    ).message
