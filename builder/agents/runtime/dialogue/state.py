"""What is said in a conversation, and what the agent keeps between messages."""

from typing import Any, Literal

from pydantic import BaseModel

Speaker = Literal["customer", "rep", "consultant", "agent"]
Kind = Literal["message", "suggestion", "translation", "wrap_up"]
Reason = Literal["", "verification", "confirmation", "limit", "steps", "arguments", "connection"]
Component = dict[str, Any]

TEST_SUBJECT = "test-customer"  # Whom try-outs and tests are verified as.


class Request(BaseModel):
    name: str
    arguments: dict[str, str]


class ToolCall(Request):
    """`ok` means that the tool ran and answered. Its answer may still be "not found"."""

    status: Literal["ok", "blocked", "failed"]
    reason: Reason = ""
    result: dict[str, Any] = {}

    @property
    def succeeded(self) -> bool:
        return self.status == "ok" and self.result.get("ok", True) is not False


class Said(BaseModel):
    speaker: Speaker
    text: str
    kind: Kind = "message"
    specialist: str = ""
    tool_calls: list[ToolCall] = []
    components: list[Component] = []


class Task(BaseModel):
    """A procedure that is under way."""

    procedure: str
    step: int = 0
    asking: str = ""  # The parameter that the customer was asked for.
    asked_step: bool = False  # The step itself was a question, and it has been put.
    details: dict[str, str] = {}  # As they stood when it was put aside.
    skipped: list[str] = []  # Optional parameters that the customer would rather not give.
    cautions: list[str] = []  # The author's sentences that they have been told of.


class State(BaseModel):
    verified: bool = False
    subject: str = ""
    handed_over: str = ""  # What an earlier agent or person found out.
    language: str = ""  # The customer's, by its English name; empty for English.
    memory: dict[str, dict[str, str]] = {}  # The sample tools'.
    pending: Request | None = None  # Shown to the customer, and waiting for their yes.
    blocked: str = ""  # What the customer asked for, while it waits for them to be verified.
    offered_person: bool = False
    offered: str = ""  # A procedure that a yes would begin, on the `unclear` message.
    queued: list[str] = []  # Further requests of one message, each waiting for the one before.
    task: Task | None = None
    parked: list[Task] = []  # Left unfinished by a change of subject.
    amendable: str = ""  # The last procedure, if a new detail alone may run it again.
    unclear: str = ""  # A message that the customer was asked about. Its details still count.
    details: dict[str, str] = {}
    misses: int = 0
    reached: list[str] = []
    ended: bool = False
    escalated: bool = False
    summary: str = ""
