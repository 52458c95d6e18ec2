"""An agent of each type, with something in every part."""

from builder.agents.agents import create_agent
from builder.agents.baselines import baseline
from builder.agents.saved_tests import add_test
from builder.agents.shapes.cases import Case
from builder.agents.shapes.config import Config

ORDER = {"name": "order_number", "type": "reference", "description": "The order's number"}
FIND_ORDER = {
    "name": "find_order",
    "description": "Finds an order and its delivery date.",
    "parameters": [ORDER],
    "requires_verification": True,
    "connection": {
        "kind": "sample",
        "guide": "Try A1001.",
        "scenarios": [
            {
                "name": "Shipped",
                "when": {"order_number": "A1001"},
                "result": {"status": "shipped", "message": "Order {order_number} has shipped."},
                "example": {"order_number": "A1001"},
            }
        ],
        "fallback": {
            "name": "Not found",
            "ok": False,
            "result": {"message": "I cannot find order {order_number}."},
            "example": {"order_number": "Z9999"},
        },
    },
}
REFUND = {
    "name": "refund",
    "description": "Refunds part of an order.",
    "parameters": [ORDER, {"name": "amount", "type": "number", "maximum": "75.50"}],
    "changes_something": True,
    "connection": {
        "kind": "sample",
        "fallback": {
            "name": "Refunded",
            "result": {"message": "I have refunded {amount} on order {order_number}."},
            "remember": {"status": "refunded"},
            "example": {"order_number": "A1001", "amount": "20"},
        },
    },
}
SHOP = {
    "name": "Bike shop <help>",
    "prompt": "You help the customers of a bike shop.\n\nBe brief.",
    "procedures": [
        {
            "key": "track",
            "name": "Track an order",
            "when": "They want to know where an order is.",
            "phrases": ["Where is my order?", "Has my parcel shipped?"],
            "steps": [
                {"text": "Ask for the order number."},
                {"text": "Look the order up.", "tool": "find_order"},
            ],
        },
        {
            "key": "refund",
            "name": "Give a refund",
            "when": "They want money back.",
            "phrases": ["I want a refund"],
            "specialist": "billing",
            "steps": [{"text": "Refund the amount.", "tool": "refund"}],
        },
    ],
    "specialists": [{"key": "billing", "name": "Billing", "instructions": "Be exact."}],
    "tools": [FIND_ORDER, REFUND],
    "rules": ["Never promise a delivery date.", "Refunds:\nonly within 30 days."],
    "facts": ["We are open from 9am to 6pm."],
    "knowledge": [{"source": "returns.md", "text": "Helmets cannot be returned."}],
}
HELPFUL = {
    "greeting": "Hello, how can I help?",
    "tone": "Warm",
    "identity": {},
    "handoff": {"when": ["The customer is hurt."]},
    "consult": {"who": "The workshop", "when": "A repair is late."},
    "components": ["quick_replies", "card", "form"],
}
VOICE = {"choice": "cascaded", "speech_to_text": {"provider": "Deepgram", "model": "nova"}}
NODES = [
    {
        "key": "read",
        "type": "extract",
        "text": "Find the order number",
        "outputs": ["order_number"],
    },
    {
        "key": "sort",
        "type": "classify",
        "text": "Decide what the message is about",
        "options": ["delivery", "other"],
        "outputs": ["topic"],
    },
    {
        "key": "look",
        "type": "tool",
        "text": "Look the order up",
        "tool": "find_order",
        "only_if": {"topic": "delivery"},
    },
]
CONTENT = {
    "chat": SHOP | {"capabilities": HELPFUL},
    "voice": SHOP | {"capabilities": HELPFUL | {"voice": VOICE}},
    "copilot": SHOP | {"capabilities": {"identity": {}, "copilot": {}}},
    "translation": {"name": "Front desk interpreter"},
    "background": {
        "name": "Inbox sorter",
        "nodes": NODES,
        "tools": [FIND_ORDER | {"requires_verification": False}],
    },
}
TRACKS = Case(
    key="tracks",
    title="Tracks an order",
    requirement="Track an order",
    goal="The customer hears that it has shipped.",
    procedure="track",
    verified=True,
    lines=["Where is my order A1001?"],
    expect={
        "calls": [{"tool": "find_order", "arguments": {"order_number": "A1001"}}],
        "never_calls": ["refund", "end_session"],
        "says": ["shipped"],
        "escalates": False,
    },
)
CASES = {
    "translation": Case(
        key="t", title="Keeps numbers", requirement="", goal="Kept", lines=["Son 40"]
    ),
    "background": Case(
        key="b", title="A late parcel", requirement="", goal="Found", input="Where is order A1001?"
    ),
}


def make_agent(actor, agent_type="chat"):
    config = Config.model_validate(baseline(agent_type).model_dump() | CONTENT[agent_type])
    agent = create_agent(config, actor=actor, description="Answers the bike shop's customers.")
    add_test(agent, CASES.get(agent_type, TRACKS), actor=actor)
    return agent
