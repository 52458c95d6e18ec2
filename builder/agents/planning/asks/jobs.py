"""Questions about the work that an agent is to do."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from studio.engines.session import ModelSession

Name = Annotated[str, Field(max_length=50)]
Said = Annotated[str, Field(max_length=120)]
Kind = Literal["answer", "search", "check", "create", "change", "cancel", "refund", "pay"]


class Jobs(BaseModel):
    jobs: list[Name] = Field(max_length=8)


def jobs_in(model: ModelSession, passage: str) -> list[str]:
    return model.ask(
        Jobs,
        instruction="List the jobs that the text gives to an assistant, each as a verb and its "
        "object, in the text's own words. Facts, limits and complaints are not jobs.",
        examples=[
            (
                "A bot for Oar & Co. People should be able to hire or return a canoe (get their "
                "name and the day) and ask about routes. Hire is $20.",
                Jobs(jobs=["hire a canoe", "return a canoe", "answer questions about routes"]),
            ),
            ("We are a busy pottery and need some help with the phone.", Jobs(jobs=[])),
            (
                "It handles permit status, permit renewals and reports of broken meters.",
                Jobs(jobs=["check permit status", "renew a permit", "report a broken meter"]),
            ),
        ],
        text=passage,
        tier="strong",
    ).jobs


class Suggestions(BaseModel):
    requests: list[Name] = Field(min_length=3, max_length=4)


def usual_jobs(model: ModelSession, business: str) -> list[str]:
    return model.ask(
        Suggestions,
        instruction="What do this business's customers most often get in touch to do?",
        examples=[
            (
                "A bot for my canoe hire",
                Suggestions(requests=["Book a canoe", "Change a booking", "Report lost property"]),
            )
        ],
        text=business,
    ).requests


class JobDetail(BaseModel):
    customer_says: list[Said] = Field(min_length=2, max_length=2)
    kind: Kind
    ask_for: list[Name] = Field(max_length=6)
    private: bool


def detail_of(model: ModelSession, job: str, context: str) -> JobDetail:
    return model.ask(
        JobDetail,
        instruction="Describe one job of a customer service assistant. kind: answer (from fixed "
        "facts), search (live public data), check (the customer's own record), create, change, "
        "cancel, refund or pay. ask_for: what the customer must give. private: "
        "it shows or alters personal data or money.",
        examples=[
            (
                "People hire canoes (get their name and the day).\nJob: hire a canoe",
                JobDetail(
                    customer_says=["I'd like to hire a canoe.", "Can I get a boat for a day?"],
                    kind="create",
                    ask_for=["name", "day"],
                    private=False,
                ),
            ),
            (
                "Job: check permit status",
                JobDetail(
                    customer_says=["What is the status of my permit?", "Is my permit ready?"],
                    kind="check",
                    ask_for=["permit number"],
                    private=True,
                ),
            ),
            (
                "Job: explain routes",
                JobDetail(
                    customer_says=["Which routes do you have?", "Where can we paddle?"],
                    kind="answer",
                    ask_for=[],
                    private=False,
                ),
            ),
        ],
        text=f"{context}\nJob: {job}".strip(),
        tier="strong",
    )


class Section(BaseModel):
    holds: Literal["task", "information"]


def is_task(model: ModelSession, heading: str, opening: str) -> bool:
    answer = model.ask(
        Section,
        instruction="Does this section of a handbook hold the steps of one task that a customer "
        "asks for, or general information and conduct?",
        examples=[
            ("Our manner\nNever argue with a customer.", Section(holds="information")),
            ("Capsized canoe\nAsk where it happened.", Section(holds="task")),
            ("Boat types\nEach canoe has a hull number.", Section(holds="information")),
        ],
        text=f"{heading}\n{opening[:200]}",
    )
    return answer.holds == "task"
