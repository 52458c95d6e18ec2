"""What a page's forms, lists and agent show at one moment. A version holds only their ids."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from builder.records.schema import Field


@dataclass(frozen=True)
class Rows:
    cells: list[dict[int, str]]  # By field id.
    note: str = ""  # For visitors, such as that there are more.


@dataclass(frozen=True)
class Attempt:
    """What a visitor sent that could not be saved. Both mappings are by question id."""

    section_id: str
    typed: Mapping[str, list[str]]
    errors: Mapping[str, str]
    trouble: str


@dataclass
class Live:
    fields: dict[int, Field] = field(default_factory=dict)  # Those that can still be shown.
    rows: dict[str, Rows] = field(default_factory=dict)  # By section id, as are the next two.
    actions: dict[str, str] = field(default_factory=dict)  # Without one, a form cannot be sent.
    notes: dict[str, str] = field(default_factory=dict)  # Said under a form or a list.
    chat: str = ""  # The agent's address.
    frames_chat: bool = False  # Otherwise the button is a link to it.
    nonce: str = ""  # Tells a second click from a second visitor with the same answers.
    attempt: Attempt | None = None
    sent: str = ""  # The id of the section whose form has just been sent.
