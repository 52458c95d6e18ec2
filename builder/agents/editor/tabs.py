"""The editor's tabs. A tab's page takes the agent's id, and extends `agents/editor/base.html`."""

from collections.abc import Sequence
from dataclasses import dataclass

from builder.agents.models import Agent
from builder.agents.shapes.base import AGENT_TYPES


@dataclass(frozen=True)
class Tab:
    label: str
    url_name: str
    order: int
    types: Sequence[str]


_tabs: dict[str, Tab] = {}


def add_tab(label: str, *, url_name: str, order: int, types: Sequence[str] = AGENT_TYPES) -> None:
    _tabs[label] = Tab(label, url_name, order, types)


def tabs_of(agent: Agent) -> list[Tab]:
    return sorted((tab for tab in _tabs.values() if agent.type in tab.types), key=lambda t: t.order)
