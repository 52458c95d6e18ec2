"""Settings, limits and checks as short sentences."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from builder.agents.editor import words
from builder.agents.shapes.capabilities import Capabilities, Identity, Trigger, VoiceStack
from builder.agents.shapes.cases import Expectations
from builder.agents.shapes.tools import Parameter
from builder.agents.tables.describing import event_in_words

DAYS = {"*": "day", "1-5": "weekday"} | {
    str(number): name
    for number, name in enumerate(
        ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
    )
}


class Setting(NamedTuple):
    icon: str
    label: str
    text: str


def settings(has: Capabilities, agent_type: str) -> list[Setting]:
    with_customer = agent_type in ("chat", "voice")
    components = ", ".join(words.COMPONENTS[each] for each in has.components)
    rows = [
        Setting("message", "Greeting", has.greeting),
        Setting("sparkles", "Tone", has.tone),
        Setting("globe", "Language", has.language),
        Setting("shield", "Identity", _identity(has.identity) if has.identity else ""),
        Setting("person", "A person", _handoff(has) if with_customer else ""),
        Setting(
            "people",
            "Consults",
            _sentences(has.consult.who, has.consult.when) if has.consult else "",
        ),
        Setting("template", "Replies", components.capitalize()),
        Setting("microphone", "Voice", _voice(has.voice) if has.voice else ""),
        Setting("people", "For the rep", _copilot(has)),
        Setting(
            "lock", "Never translated", ", ".join(has.translation.keep) if has.translation else ""
        ),
        Setting("bolt", "Starts", schedule(has.trigger) if has.trigger else ""),
        Setting("sign-out", "Goodbye", has.ending),
        Setting(
            "file",
            "Summary",
            "Written when the conversation ends" if has.summary and with_customer else "",
        ),
    ]
    return [row for row in rows if row.text]


def schedule(trigger: Trigger | None) -> str:
    if trigger is None or trigger.type == "webhook":
        return words.TRIGGERS["webhook"]
    if trigger.record:
        return event_in_words(trigger.record)
    daily = re.fullmatch(r"(\d+) (\d+) \* \* (\S+)", trigger.schedule)
    if daily and daily[3] in DAYS:
        return f"Every {DAYS[daily[3]]} at {daily[2]}:{daily[1]:0>2}"
    return words.SCHEDULES.get(trigger.schedule, f"On the schedule “{trigger.schedule}”")


def limits(parameter: Parameter) -> str:
    low, high = parameter.minimum, parameter.maximum
    if low is not None and high is not None:
        return f"{low:,} to {high:,}"
    if high is not None:
        return f"at most {high:,}"
    return "" if low is None else f"at least {low:,}"


def expectations(expect: Expectations) -> Iterator[str]:
    for call in expect.calls:
        given = ", ".join(call.arguments.values())
        yield f"Uses “{words.spelled_out(call.tool)}”" + (f" with {given}" if given else "")
    yield from (f"Does not use “{words.spelled_out(name)}”" for name in expect.never_calls)
    yield from (f"Says “{fact}”" for fact in expect.says)
    yield from (f"{words.spelled_out(name)} is “{value}”" for name, value in expect.values.items())
    if expect.escalates is not None:
        yield "Hands over to a person" if expect.escalates else "Does not hand over to a person"


def _identity(identity: Identity) -> str:
    method, moment = words.IDENTITY_METHODS[identity.method], words.IDENTITY_MOMENTS[identity.when]
    return f"{method}, {moment.lower()}"


def _handoff(has: Capabilities) -> str:
    if has.handoff is None:
        return "Never hands over"
    return _sentences("Takes over when asked for, with a summary", *has.handoff.when)


def _voice(stack: VoiceStack) -> str:
    services = [getattr(stack, name) for name in words.VOICE_SERVICES]
    named = ", ".join(f"{each.provider} {each.model}".strip() for each in services if each)
    return _sentences(words.VOICE_STACKS[stack.choice], named, stack.preference)


def _copilot(has: Capabilities) -> str:
    if has.copilot is None:
        return ""
    return _sentences(
        "Suggests what to say" if has.copilot.suggestions else "",
        "Drafts the wrap-up" if has.copilot.wrap_up else "",
    )


def _sentences(*texts: str) -> str:
    return "\n".join(filter(None, texts))
