"""Agents to talk to, in the tests and in the benchmark."""

from builder.agents.shapes.config import Config

ORDER = {"name": "order_number", "type": "reference"}


def outcome(name, message, example, *, when=None, ok=True, remember=None, **values):
    result = values | {"message": message}
    more = {"when": when or {}, "ok": ok, "remember": remember or {}}
    return {"name": name, "result": result, "example": example, **more}


def tool(name, description, parameters, *outcomes, **guards):
    sample = {"kind": "sample", "scenarios": outcomes[:-1], "fallback": outcomes[-1]}
    contract = {"name": name, "description": description, "parameters": parameters}
    return contract | guards | {"connection": sample}


def procedure(name, when, phrases, *steps, **more):
    steps = [{"text": s} if isinstance(s, str) else {"text": s[0], "tool": s[1]} for s in steps]
    key = name.lower().replace(" ", "_")
    return {"key": key, "name": name, "when": when, "phrases": phrases, "steps": steps, **more}


def on_order(number, name, message, **more):
    return outcome(name, message, {"order_number": number}, when={"order_number": number}, **more)


NO_ORDER = outcome(
    "Unknown", "I couldn't find order {order_number}.", {"order_number": "Z9"}, ok=False
)
TRACK = tool(
    "track_order",
    "Look up where an order is.",
    [ORDER],
    on_order(
        "A1001",
        "Shipped",
        "Order A1001 has shipped, and is due on {due}.",
        status="shipped",
        due="{today+3}",
    ),
    on_order("A1002", "Packing", "Order A1002 is being packed.", status="packing"),
    NO_ORDER,
)
CANCEL = tool(
    "cancel_order",
    "Cancel an order that has not shipped.",
    [ORDER],
    on_order("A1001", "Too late", "Order A1001 has left, so it can't be cancelled.", ok=False),
    on_order(
        "A1002",
        "Cancelled",
        "I've cancelled order A1002.",
        remember={"status": "cancelled", "message": "Order {order_number} is cancelled."},
    ),
    NO_ORDER,
    changes_something=True,
)
REFUND = tool(
    "refund_order",
    "Refund money on an order.",
    [ORDER, {"name": "amount", "type": "number", "maximum": 100}],
    outcome(
        "Refunded",
        "I've refunded ${amount} on order {order_number}.",
        {"order_number": "A1001", "amount": "20"},
    ),
    changes_something=True,
    requires_verification=True,
)
BOOK = tool(
    "book_table",
    "Reserve a table.",
    [
        {"name": "date", "type": "date"},
        {"name": "time", "type": "time"},
        {"name": "party_size", "type": "number", "description": "For how many?", "maximum": 8},
        {"name": "name"},
    ],
    outcome(
        "Booked",
        "You're booked for {party_size} on {date} at {time}, under {booking_reference}.",
        {"date": "{today+1}", "time": "19:00", "party_size": "2", "name": "Ana"},
        booking_reference="R-204",
    ),
    changes_something=True,
)
MESSAGE = tool(
    "take_message",
    "Leave a message for the owner.",
    [{"name": "phone", "type": "phone"}, {"name": "message"}],
    outcome("Taken", "Your message is with the owner.", {"phone": "5550100200", "message": "Hi"}),
    changes_something=True,
)

SHOP = {
    "type": "chat",
    "name": "Fernway",
    "procedures": [
        procedure(
            "Track an order",
            "The customer wants to know where their order is.",
            ["Where is my order?", "Has my parcel shipped?"],
            "Ask for the order number.",
            ("Look it up.", "track_order"),
        ),
        procedure(
            "Cancel an order",
            "The customer no longer wants an order.",
            ["I want to cancel my order", "Please don't send it"],
            ("Cancel it.", "cancel_order"),
        ),
        procedure(
            "Give a refund",
            "The customer wants money back.",
            ["I'd like a refund", "Can I get my money back?"],
            ("Refund the amount.", "refund_order"),
            "Tell them that refunds take 5 working days.",
            specialist="billing",
        ),
        procedure(
            "Trade accounts",
            "A business wants to buy wholesale.",
            ["Do you sell wholesale?"],
            "Ask for the name of their business.",
            "Hand over to the sales team.",
        ),
    ],
    "specialists": [{"key": "billing", "name": "Billing"}],
    "tools": [TRACK, CANCEL, REFUND],
    "capabilities": {
        "greeting": "Welcome to Fernway.",
        "identity": {},
        "handoff": {"when": ["The customer says that a product injured someone"]},
        "consult": {
            "who": "the warehouse",
            "when": "The customer asks when an item is back in stock",
        },
        "components": ["quick_replies", "card"],
    },
    "facts": [
        "Support is open Monday to Friday, 9am to 5pm.",
        "Shipping is free on orders over $75, and otherwise $6.",
        "We ship to the US and Canada only.",
    ],
    "rules": ["Returns are accepted within 30 days of delivery.", "Never give discount codes."],
    "knowledge": [
        {
            "source": "care.md",
            "heading": "Tents",
            "text": "Tents have a 2 year warranty. Wash them by hand in cold water.",
        }
    ],
}
BISTRO = {
    "type": "voice",
    "name": "Chez Odile",
    "procedures": [
        procedure(
            "Book a table",
            "The caller wants a reservation.",
            ["I'd like to book a table", "Do you have room tonight?"],
            ("Book it.", "book_table"),
        ),
        procedure(
            "Leave a message",
            "The caller wants to leave a message for the owner.",
            ["Can I leave a message?"],
            ("Take it.", "take_message"),
        ),
    ],
    "tools": [BOOK, MESSAGE],
    "facts": [
        "We're open Tue-Sun, 5pm-11pm.",
        "Corkage is $15 a bottle.",
        "Dogs are welcome on the terrace.",
        "We are at 12 Rue Lane, opposite the station.",
        "There is a vegan menu, and most dishes can be made gluten-free.",
    ],
}
ENQUIRE = tool(
    "add_enquiry",
    "Record an enquiry.",
    [
        {"name": "name"},
        {"name": "email", "type": "email"},
        {"name": "message"},
        {"name": "phone", "type": "phone", "required": False},
    ],
    outcome(
        "Added",
        "Your enquiry is with the team.",
        {"name": "Ana", "email": "ana@example.com", "message": "Hi"},
    ),
    changes_something=True,
)
BAKERY = {
    "type": "chat",
    "name": "Crumb",
    "procedures": [
        procedure(
            "Take an enquiry",
            "The customer wants to get in touch or to order.",
            ["I'd like to make an enquiry"],
            "Ask for their name, email and message.",
            ("Record it.", "add_enquiry"),
        )
    ],
    "tools": [ENQUIRE],
    "facts": [
        "We are open Tuesday to Saturday, 8am to 4pm.",
        "Celebration cakes start at £45.",
        "We deliver within 10 miles of Leeds.",
        "Most cakes can be made vegan or gluten-free.",
    ],
    "rules": ["Orders need 5 days' notice."],
}
COPILOT = SHOP | {"type": "copilot", "capabilities": {"identity": {}, "copilot": {}}}
STAGES = [{"type": "translate"}]
INTERPRETER = {
    "type": "translation",
    "name": "Front desk",
    "capabilities": {
        "translation": {
            "incoming": {"source": "Spanish", "target": "English", "stages": STAGES},
            "outgoing": {"source": "English", "target": "Spanish", "stages": STAGES},
            "keep": ["Blue Shield"],
        }
    },
}
WORKFLOW = {
    "type": "background",
    "name": "Refund desk",
    "tools": [REFUND | {"requires_verification": False}],
    "nodes": [
        {
            "key": "read",
            "type": "extract",
            "text": "Read it.",
            "outputs": ["order_number", "amount"],
        },
        {
            "key": "sort",
            "type": "classify",
            "text": "Sort it.",
            "outputs": ["kind"],
            "options": ["refund", "other"],
        },
        {
            "key": "pay",
            "type": "tool",
            "text": "Refund it.",
            "tool": "refund_order",
            "only_if": {"kind": "refund"},
        },
        {"key": "answer", "type": "write", "text": "Write a reply.", "outputs": ["reply"]},
    ],
    "capabilities": {"trigger": {}, "identity": {}},
}


def config(content, **changes):
    return Config.model_validate(content | changes)
