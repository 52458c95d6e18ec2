"""Limits that hold for a whole conversation: three refunds of the most allowed are too much."""

import re
from collections.abc import Mapping
from decimal import Decimal

from builder.agents.runtime.dialogue.exchange import Exchange
from builder.agents.shapes.config import Config
from builder.agents.shapes.tools import Parameter, Tool
from builder.agents.tools.arguments import OverLimit
from builder.agents.tools.matching import fold, spoken

# What is granted adds up. The size of a party or the number of a floor does not.
GRANTED = re.compile(r"refund|credit|discount|waive|compensat|voucher|goodwill|exten[ds]")
MONEY = re.compile(r"(?:^|_)(?:amount|sum)(?:_|$)")
EACH_TIME = re.compile(
    r"\b(?:(?:per|each) (order|item|booking|invoice|bill|account|refund|payment|transaction)"
    r"|each(?! \w)|at a time)\b",
    re.IGNORECASE,
)
NUMBER = re.compile(r"\d[\d,]*(?:\.\d+)?")


def excess(exchange: Exchange, tool: Tool, arguments: Mapping[str, str]) -> OverLimit | None:
    """The arguments are within their limits by themselves."""
    done = [call for call in exchange.log if call.name == tool.name and call.succeeded]
    for one in tool.parameters if done and tool.changes_something else []:
        if one.maximum is None or one.name not in arguments or not _adds_up(tool, one):
            continue
        counted = [call.arguments for call in done]
        if each := _each(exchange.config, tool, one.maximum):
            # "$50 per order" still holds for two refunds on one order.
            keys = [p.name for p in tool.parameters if each in p.name and p.type == "reference"]
            counted = [
                earlier
                for earlier in counted
                if keys and fold(earlier.get(keys[0], "")) == fold(arguments.get(keys[0], ""))
            ]
        used = sum((Decimal(earlier.get(one.name, 0)) for earlier in counted), Decimal(0))
        if used + Decimal(arguments[one.name]) > one.maximum:
            return OverLimit(
                one.name,
                f"The {spoken(one.name)} can be {one.maximum.normalize():f} at most in all, and "
                f"{used.normalize():f} of that has been used in this conversation.",
            )
    return None


def _adds_up(tool: Tool, parameter: Parameter) -> bool:
    granted = GRANTED.search(f"{tool.name} {parameter.name}") or MONEY.search(parameter.name)
    return parameter.type == "number" and bool(granted)


def _each(config: Config, tool: Tool, limit: Decimal) -> str:
    """What the author says that the limit is for each of, if they do."""
    for text in [tool.description, *config.rules]:
        numbers = {Decimal(one.replace(",", "")) for one in NUMBER.findall(text)}
        if limit in numbers and (found := EACH_TIME.search(text)):
            return (found[1] or found[0]).lower()
    return ""
