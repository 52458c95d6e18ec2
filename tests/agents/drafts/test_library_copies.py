"""Building, publishing and exporting all copy a tool out of the library."""

import pytest

from builder.agents import library
from builder.agents.building.compiling import as_overview, compile_overview
from builder.agents.exporting.files import standalone
from builder.agents.publishing.freezing import frozen
from builder.agents.shapes.config import Config
from builder.agents.shapes.overview import Overview
from builder.agents.shapes.tools import Tool
from tests.agents.editor.examples import FIND_ORDER, HELPFUL, ORDER, REFUND, SHOP


def built(config):
    return compile_overview(as_overview(config, Overview()), config.type, library.library_tools())


def refund(amount, **more):
    return REFUND | {"parameters": [ORDER, {"name": "amount", "type": "number"} | amount]} | more


@pytest.mark.parametrize("copy", [built, frozen, standalone])
@pytest.mark.parametrize("library_is_stricter", [True, False])
def test_the_stricter_guards_and_limits_hold(owner, copy, library_is_stricter):
    strict = refund({"minimum": 0, "maximum": 10}, requires_verification=True)
    lax = refund({"maximum": 500, "required": False}, changes_something=False)
    theirs, ours = (strict, lax) if library_is_stricter else (lax, strict)
    saved = library.add_saved_tool(Tool.model_validate(theirs), actor=owner)
    used = ours | {"connection": {"kind": "saved", "tool_id": saved.pk}}
    content = SHOP | {"type": "chat", "capabilities": HELPFUL, "tools": [FIND_ORDER, used]}

    tool = copy(Config.model_validate(content)).tools[1]

    amount = tool.parameters[1]
    assert (amount.minimum, amount.maximum, amount.required) == (0, 10, True)
    assert tool.requires_verification and tool.changes_something
