"""What the planner is given, and what it hands back."""

from typing import Protocol

from pydantic import BaseModel

from builder.records.plan import Plan, PlanAutomation, PlanObject
from builder.workspaces.planning.language.names import match_name
from builder.workspaces.planning.language.vocabulary import ENGLISH
from builder.workspaces.planning.wishes import WishedTable
from studio.questions import Answered


class Brief(BaseModel):
    text: str
    answers: list[Answered] = []
    notes: list[str] = []  # Later free text, oldest first.
    references: list[str] = []  # The text of uploaded files, which is untrusted.
    rounds: int = 0  # Question forms already asked.


class Memory(BaseModel):
    """What an outline does not show, and its detail will need."""

    language: str = ENGLISH
    business: str = ""  # A few words that tell the model whose plan this is.
    tables: dict[str, WishedTable] = {}  # By key, and under the names that they first had.
    rules: list[str] = []  # The author's, in their own words.
    example_rules: list[PlanAutomation] = []
    example_links: dict[str, str] = {}  # Each link's name in the template, by its key.
    ruled_out: list[str] = []
    promises: list[str] = []
    translations: dict[str, str] = {}  # Of the template's labels and options.

    def key_of(self, table: PlanObject, plan: Plan) -> str | None:
        if table.key in self.tables:
            return table.key
        taken = {other.key for other in plan.objects}
        free = {wished.name: key for key, wished in self.tables.items() if key not in taken}
        return free.get(match_name(table.name, free) or "")

    def wish_for(self, table: PlanObject, plan: Plan) -> WishedTable:
        return self.tables.get(self.key_of(table, plan) or "") or WishedTable(name=table.name)

    def remember(self, table: PlanObject, plan: Plan) -> WishedTable:
        """As `wish_for`, and what is changed in the result is kept."""
        key = self.key_of(table, plan) or table.key or f"named {table.name}"
        return self.tables.setdefault(key, WishedTable(name=table.name))

    def example_names(self, plan: Plan) -> dict[str, str]:
        """Each table's name, by the name of the template's table that it follows."""
        examples = ((self.wish_for(table, plan).example, table) for table in reversed(plan.objects))
        return {example.name: table.name for example, table in examples if example}

    def names_now(self, plan: Plan) -> dict[str, str]:
        """Each table's name, by every name that it has had."""
        names = {table.name: table.name for table in plan.objects}
        return names | {self.wish_for(table, plan).name: table.name for table in plan.objects}


class Proposal(BaseModel):
    plan: Plan
    reduced: bool = False
    detailed: bool = False
    notices: list[str] = []  # Plain sentences for the plan's card.
    basic: list[str] = []  # Tables whose design failed, and which have basic fields.
    memory: Memory = Memory()

    def notice(self, text: str) -> None:
        if text not in self.notices:
            self.notices.append(text)

    def promise(self, text: str) -> None:
        """A notice about the detail to come, which goes once the detail is designed."""
        self.notice(text)
        self.memory.promises.append(text)


class Progress(Protocol):
    def note(self, text: str) -> None:
        """Tell the author, in plain words, what is being done."""

    def start(self, step_id: str, tool: str, label: str) -> None:
        """Open a row of the checklist."""

    def finish(self, step_id: str, ok: bool = True) -> None:
        """Close a row of the checklist."""
