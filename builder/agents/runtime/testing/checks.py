"""Judging a case that was played. Code goes first; a model can fail a case, but never pass one."""

import re
from collections.abc import Iterator

from pydantic import BaseModel, Field

from builder.agents.runtime.dialogue import wording
from builder.agents.runtime.dialogue.exchange import Setting
from builder.agents.runtime.dialogue.speech import speakable
from builder.agents.runtime.dialogue.state import Request, ToolCall
from builder.agents.runtime.testing.playing import Play, with_dates
from builder.agents.shapes.cases import Case, ExpectedCall
from builder.agents.tools.arguments import same_value
from builder.agents.tools.matching import spoken

NOTHING_TO_CHECK = (
    "Nothing in this test can be checked by code. Add a tool that must run, or a fact that the "
    "reply must hold."
)


class Check(BaseModel):
    text: str
    passed: bool
    judged: bool = False  # By a model.


class Judgement(BaseModel):
    goal_met: bool
    reason: str = Field(max_length=300)


class Relevance(BaseModel):
    on_topic: bool


def judge(setting: Setting, case: Case, play: Play) -> tuple[str, list[Check]]:
    checks = list(_by_code(setting, case, play))
    if not all(check.passed for check in checks):
        return "failed", checks
    if setting.hosted:
        checks.append(_by_a_strong_model(setting, case, play))
    elif not checks and not (relevance := _by_a_small_model(setting, case, play)).passed:
        checks.append(relevance)  # Its yes is not shown: it gives one to nearly anything.
    if not all(check.passed for check in checks):
        return "failed", checks
    if all(check.judged for check in checks):
        return "inconclusive", [*checks, Check(text=NOTHING_TO_CHECK, passed=False)]
    return "passed", checks


def holds(text: str, fact: str) -> bool:
    """Spacing and punctuation may differ. Numbers and currency signs may not: $5 is not in $50."""
    text, fact = (speakable(wording.dates_in_words(one)) for one in (text, fact))
    parts = re.findall(r"\d+|[^\W_]|[$£€%]", fact)
    spelt = [rf"(?<!\d)0?{part}(?!\d)" if part.isdigit() else re.escape(part) for part in parts]
    start = r"(?<![^\W_])" if fact[:1].isascii() and fact[:1].isalnum() else ""
    return bool(re.search(start + r"[\W_]*".join(spelt), text, re.IGNORECASE))


def _by_code(setting: Setting, case: Case, play: Play) -> Iterator[Check]:
    expect = case.expect
    ran = [call for call in play.calls if call.status == "ok"]
    if play.failure:
        yield Check(text=f"A step failed: {play.failure}", passed=False)
    for expected in expect.calls:
        wanted = wording.described(Request(name=expected.tool, arguments=expected.arguments))
        passed = any(_is_the_call(setting, expected, call) for call in ran)
        yield _check(
            passed, f"Ran {wanted}.", f"Should have run {wanted}{_instead(expected, play)}."
        )
    for name in expect.never_calls:
        passed = all(call.name != name for call in ran)
        yield _check(passed, f"Did not run {spoken(name)}.", f"Should not have run {spoken(name)}.")
    if expect.escalates is not None:
        did, should = ("Handed", "Should") if expect.escalates else ("Did not hand", "Should not")
        passed = play.state.escalated == expect.escalates
        yield _check(passed, f"{did} over to a person.", f"{should} have handed over to a person.")
    replies = "\n".join(said.text for said in play.history if said.speaker == "agent")
    for fact in (with_dates(fact, setting) for fact in expect.says):
        yield _check(holds(replies, fact), f"Said “{fact}”.", f"Should have said “{fact}”.")
    for name, value in expect.values.items():
        found, label = play.values.get(name, ""), spoken(name)
        passed = bool(found) and _agrees(setting, name, value, found)
        instead = f"“{found}”" if found else "nothing"
        yield _check(
            passed, f"Found {label}: {value}.", f"The {label} should be “{value}”, not {instead}."
        )


def _check(passed: bool, if_so: str, if_not: str) -> Check:
    return Check(text=if_so if passed else if_not, passed=passed)


def _is_the_call(setting: Setting, expected: ExpectedCall, call: ToolCall) -> bool:
    return call.name == expected.tool and all(
        _agrees(setting, name, value, call.arguments.get(name, ""))
        for name, value in expected.arguments.items()
    )


def _agrees(setting: Setting, name: str, expected: str, actual: str) -> bool:
    """Free text may have more around it. Anything typed has to be the same value."""
    expected = with_dates(expected, setting)
    parameters = (one for tool in setting.config.tools for one in tool.parameters)
    parameter = next((one for one in parameters if one.name == name), None)
    if same_value(parameter, expected, actual, setting.today):
        return True
    labels = [option for node in setting.config.nodes for option in node.options]
    free = (parameter is None or parameter.type == "text") and actual not in labels
    return free and holds(actual, re.sub(r"(?i)^(?:the|an?|my) ", "", expected))


def _instead(expected: ExpectedCall, play: Play) -> str:
    call = next((call for call in reversed(play.calls) if call.name == expected.tool), None)
    if call is None:
        return ""
    if call.status == "ok":
        return f", but ran {wording.described(call)}"
    return f", but it was stopped: {str(call.result['error']).rstrip('.')}"


def _by_a_strong_model(setting: Setting, case: Case, play: Play) -> Check:
    lines = [
        said.model_dump_json(include={"speaker", "text", "tool_calls"}) for said in play.history
    ]
    judgement = setting.model.ask(
        Judgement,
        instruction="You review a test of a support agent. Say whether the transcript meets the "
        "goal. Fail it only for a clear breach, and name the breach.",
        text="\n".join([f"Goal: {case.goal}", *lines]),
        tier="strong",
    )
    text = "A model found the goal met." if judgement.goal_met else judgement.reason
    return Check(text=text, passed=judgement.goal_met, judged=True)


def _by_a_small_model(setting: Setting, case: Case, play: Play) -> Check:
    """It cannot weigh a goal, but it can tell a reply that is about something else."""
    last = next((said.text for said in reversed(play.history) if said.speaker == "agent"), "")
    on_topic = setting.model.ask(
        Relevance,
        instruction="Say whether the reply is about the same subject as the goal.",
        examples=[
            ("Goal: Gives the opening hours.\nReply: We open at 9am.", Relevance(on_topic=True)),
            ("Goal: Explains refunds.\nReply: Parking is free.", Relevance(on_topic=False)),
        ],
        text=f"Goal: {case.goal[:300]}\nReply: {last[:500]}",
        max_tokens=12,
    ).on_topic
    text = "A model found the last reply off the subject of the goal."
    return Check(text=text, passed=on_topic, judged=True)
