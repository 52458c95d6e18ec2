"""Reply components that a hosted model may ask for. Cards come from results, by themselves."""

from builder.agents.runtime.dialogue import claims, reporting
from builder.agents.runtime.dialogue.exchange import Exchange
from builder.agents.runtime.dialogue.figures import unsupported
from builder.agents.runtime.dialogue.native.vetting import sources
from builder.agents.shapes.config import Config
from studio.engines.providers.calling.seam import Call, Offer

# An author's tool has no capitals in its name, so none of these can be one.
KINDS = {"ShowQuickReplies": "quick_replies", "ShowList": "list", "ShowForm": "form"}
MAX_ITEMS = 10


def offers(config: Config) -> list[Offer]:
    items = {"items": {"type": "array", "items": {"type": "string"}}}
    tool = {"tool": {"type": "string", "description": "The tool that needs them."}}
    described = {
        "quick_replies": ("Put buttons for short answers under your reply.", items),
        "list": ("Put a list to choose from under your reply.", items),
        "form": ("Put a form for several missing details under your reply.", tool),
    }
    return [
        Offer(name, described[kind][0], {"type": "object", "properties": described[kind][1]})
        for name, kind in KINDS.items()
        if kind in config.capabilities.components
    ]


def show(exchange: Exchange, call: Call) -> bool:
    """Whether it is shown. An item may no more make up a figure than a reply may."""
    kind, sent = KINDS[call.name], call.arguments.get("items")
    if kind == "form":
        tool = exchange.setting.tool(str(call.arguments.get("tool")))
        if tool:
            reporting.show_form(exchange, tool, tool.parameters)
        return tool is not None
    items = [str(item)[:200] for item in sent[:MAX_ITEMS]] if isinstance(sent, list) else []
    text = " ".join(items)
    if not items or not text.isprintable() or unsupported(text, sources(exchange)):
        return False
    if claims.unlogged(". ".join(items), exchange.log) and kind == "list":
        return False
    content = {"title": "", "items": items} if kind == "list" else {"options": items}
    exchange.show({"type": kind, **content})
    return True
