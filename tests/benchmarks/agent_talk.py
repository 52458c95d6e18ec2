"""How an agent does in untidy conversations, on the configured engine.

    python -m tests.benchmarks.agent_talk tests/benchmarks/agent_talk_1.txt [words in a title]

A conversation starts "# AGENT [verified]: title", naming a starter or one of the tests' agents.
Each "> message" is followed by what must hold of its reply: "ran TOOL name=value", "blocked TOOL",
"says TEXT", "omits TEXT", "escalates", "ends". Any other tool that runs, and any other escalation
or ending, is a miss. The conversations and what is expected of them are model-written.
"""

import json
import os
import statistics
import sys
from pathlib import Path

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup()

from builder.agents.runtime.dialogue.exchange import Setting  # noqa: E402
from builder.agents.runtime.dialogue.respond import respond  # noqa: E402
from builder.agents.runtime.dialogue.state import Said, State  # noqa: E402
from builder.agents.runtime.testing.checks import holds  # noqa: E402
from studio.engines import registry  # noqa: E402
from tests.agents.runtime import agents  # noqa: E402
from tests.agents.runtime.talking import MONDAY  # noqa: E402
from tests.benchmarks import agent_talk_businesses as businesses  # noqa: E402

STARTERS = Path(__file__).parents[2] / "builder/agents/sharing/starters"


def config_of(name):
    starter = STARTERS / f"{name}.json"
    if starter.exists():
        return agents.config(json.loads(starter.read_text())["plan"]["config"])
    return agents.config(getattr(businesses, name.upper(), None) or getattr(agents, name.upper()))


def is_met(expectation, reply, state):
    kind, _, rest = expectation.partition(" ")
    if kind in ("says", "omits"):
        return holds(reply.text, rest) == (kind == "says")
    if kind in ("escalates", "ends"):
        return state.ended and state.escalated == (kind == "escalates")
    name, *pairs = rest.split()
    wanted = dict(pair.replace("+", " ").split("=") for pair in pairs)
    return any(
        (call.name, call.status) == (name, "ok" if kind == "ran" else kind)
        and all(holds(call.arguments.get(key, ""), value) for key, value in wanted.items())
        for call in reply.tool_calls
    )


def misses_in(expectations, reply, state):
    missed = [one for one in expectations if not is_met(one, reply, state)]
    allowed = {one.split()[1] for one in expectations if one.startswith("ran ")}
    allowed |= {"end_session"} if {"escalates", "ends"} & set(expectations) else set()
    ran = {call.name for call in reply.tool_calls if call.status == "ok"}
    return missed + [f"not {name}" for name in ran - allowed]


def play(conversation, costs):
    heading, *turns = conversation.split("\n> ")
    print(f"\n# {heading}")
    agent, *flags = heading.partition(":")[0].split()
    config = config_of(agent)
    state, history, clean = State(verified="verified" in flags), [], True
    for message, *expectations in (turn.strip().splitlines() for turn in turns):
        if state.ended:
            return False
        model = registry.open_session(registry.configured())
        history.append(Said(speaker="customer", text=message))
        reply, state = respond(Setting(config, model, MONDAY), state, history)
        history.append(reply)
        costs.append(model.usage)
        missed = misses_in(expectations, reply, state)
        print(f"> {message}\n  [{model.usage.calls}] {reply.text}", flush=True)
        if missed:
            print("  MISSED", missed)
        clean = clean and not missed
    return clean


def main(path, only=""):
    conversations = f"\n{Path(path).read_text()}".split("\n# ")[1:]
    costs = []
    clean = [play(one, costs) for one in conversations if only in one.partition("\n")[0]]
    calls, written = [cost.calls for cost in costs], [cost.output_tokens for cost in costs]
    print(f"\n{sum(clean)} of {len(clean)} conversations without a miss; {len(costs)} replies.")
    print(f"{calls.count(0)} replies needed no model; the most was {max(calls)} calls.")
    print(f"Tokens written for a reply: {statistics.mean(written):.0f}, at most {max(written)}.")


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    finally:
        registry.shutdown()
