"""A voice agent with each kind of guard."""

from builder.agents.shapes.config import Config


def sample(message, **example):
    outcome = {"name": "Any", "result": {"message": message}, "example": example}
    return {"kind": "sample", "fallback": outcome}


def shop(**capabilities):
    order = {"name": "order_number", "type": "reference"}
    return Config.model_validate(
        {
            "type": "voice",
            "name": "Kite shop",
            "prompt": "Say \"{{ hello }}\" and ''' and ${HOME} just so.",
            "facts": ["We close at 6."],
            "capabilities": {"greeting": "Kite shop, hello.", "identity": {}, "handoff": {}}
            | capabilities,
            "tools": [
                {
                    "name": "look_up_order",
                    "description": "Find an order",
                    "parameters": [order],
                    "requires_verification": True,
                    "connection": sample("Order {order_number} has shipped.", order_number="A1"),
                },
                {
                    "name": "give_voucher",
                    "description": "Give a voucher",
                    "parameters": [{"name": "amount", "type": "number", "maximum": 20}],
                    "changes_something": True,
                    "connection": sample("A voucher for {amount} is yours.", amount="5"),
                },
            ],
        }
    )
