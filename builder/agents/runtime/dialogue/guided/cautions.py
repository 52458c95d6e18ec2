"""What the author's rules and hours say of a change, told before the customer agrees to it."""

import re
from datetime import date

from builder.agents.planning.language.meaning import stems
from builder.agents.planning.language.sentences import finished
from builder.agents.runtime.dialogue import people
from builder.agents.runtime.dialogue.exchange import Exchange
from builder.agents.runtime.dialogue.guided import addressing
from builder.agents.runtime.dialogue.state import Request, Task
from builder.agents.shapes.tools import Tool
from builder.agents.tools.matching import spoken
from builder.agents.tools.moments import WEEKDAYS, times_in

DAY = r"\b(mon|tue|wed|thu|fri|sat|sun)(?:s|rs|[a-z]{0,3}days?)?\b"
DAYS = re.compile(rf"{DAY}(?:\s?(?:[-–]|to|through|until)\s?{DAY})?", re.IGNORECASE)
OPEN = re.compile(r"\b(?:open|opening hours)\b", re.IGNORECASE)
CLOSED = re.compile(r"\b(?:closed|except|not open)\b", re.IGNORECASE)
ALL_WEEK = re.compile(r"\b(?:daily|every day|week(?:day|end)s?|(?:7|seven) days)\b", re.IGNORECASE)
TERMS = re.compile(r"\b(?:costs?|fees?|charged?|deposit|notice|in advance|non-refundable)\b", re.I)
ALWAYS = re.compile(r"always\s+", re.IGNORECASE)
MOST = 2


def mention(exchange: Exchange, task: Task, tool: Tool, request: Request) -> None:
    rules = [
        rule for rule in exchange.config.rules if rule not in people.conditions_of(exchange.config)
    ]
    said = [*_hours_against(exchange, tool, request), *(_bearing_on(rule, tool) for rule in rules)]
    for sentence in [one for one in said if one][:MOST]:
        if sentence not in task.cautions:
            task.cautions.append(sentence)
            lead = "" if sentence.startswith("Please") else "Please note: "
            exchange.say(f"{lead}{finished(sentence)}")


def _bearing_on(rule: str, tool: Tool) -> str:
    """Terms that name the tool's action, and what the agent is always to tell customers."""
    if addressing.SECRET.search(rule) or addressing.FORBIDDING.match(rule):
        return ""
    if always := ALWAYS.match(rule):
        return addressing.statement_in(rule[always.end() :])
    action, *things = [stems(word) for word in spoken(tool.name).split()]
    makes = tool.name.startswith(("book", "create", "add", "make", "reserve", "place", "schedule"))
    subject = stems(" ".join(rule.split()[:2]))
    named = action.union(*things) if makes else action
    return rule if TERMS.search(rule) and named & subject else ""


def _hours_against(exchange: Exchange, tool: Tool, request: Request) -> list[str]:
    """Only a warning: hours are prose, and a wrong reading must not turn a customer away."""
    given = {one.type: request.arguments.get(one.name) for one in tool.parameters}
    day, hour = given.get("date"), given.get("time")
    if not (day and hour):
        return []
    weekday = date.fromisoformat(day).weekday()
    written = [*exchange.config.facts, *exchange.config.rules]
    for text in written:
        closed = CLOSED.search(text)
        if closed and weekday in _days(re.split(r"[.;]|\bopen\b", text[closed.end() :])[0]):
            return [text]
    opening = [
        text for text in written if OPEN.search(text) and (_days(text) or ALL_WEEK.search(text))
    ]
    that_day = [text for text in opening if weekday in _days(text) or ALL_WEEK.search(text)]
    hours = [one.value for text in that_day for one in times_in(text)]
    outside = len(hours) > 1 and hours[0] < hours[-1] and not min(hours) <= hour < max(hours)
    return that_day[:1] if outside else [] if that_day else opening[:1]


def _days(text: str) -> set[int]:
    short = [day[:3] for day in WEEKDAYS]
    days: set[int] = set()
    for first, last in DAYS.findall(text):
        start, end = short.index(first.lower()), short.index((last or first).lower())
        days |= {(start + offset) % 7 for offset in range((end - start) % 7 + 1)}
    return days
