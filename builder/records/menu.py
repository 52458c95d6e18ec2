"""Actions that other apps add to a workspace's menu."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Action:
    label: str
    url_name: str
    icon: str


_actions: dict[str, Action] = {}


def add_action(label: str, *, url_name: str, icon: str) -> None:
    """Offer editors a link to this route, which takes the workspace's id."""
    _actions[url_name] = Action(label, url_name, icon)


def actions() -> list[Action]:
    return list(_actions.values())
