import hashlib
import json
from typing import Annotated, Literal, get_args

from pydantic import BaseModel, ConfigDict, StringConstraints

AgentType = Literal["voice", "chat", "copilot", "translation", "background"]
AGENT_TYPES: tuple[AgentType, ...] = get_args(AgentType)

# Stays the same when its part is reworded. A tool's key is its name.
Key = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9_]*$", max_length=64)]
Line = Annotated[str, StringConstraints(strip_whitespace=True, max_length=200)]
Text = Annotated[str, StringConstraints(strip_whitespace=True, max_length=2_000)]
LongText = Annotated[str, StringConstraints(strip_whitespace=True, max_length=20_000)]


class Shape(BaseModel):
    """An unknown key is refused, so that a misspelt guard is never taken for an absent one."""

    model_config = ConfigDict(extra="forbid")

    def digest(self) -> str:
        """Defaults are left out, so that a field added to a shape changes no stored digest."""
        content = json.dumps(self.model_dump(mode="json", exclude_defaults=True), sort_keys=True)
        return hashlib.sha256(content.encode()).hexdigest()
