import pytest

from builder.workspaces.planning.outline import templates
from tests.workspaces.planning.planner import Planner


@pytest.fixture
def planner(monkeypatch):
    """A planner with no templates to learn from, which needs no database."""
    monkeypatch.setattr(templates, "nearest_examples", lambda text, limit: [])
    return Planner()


@pytest.fixture
def with_starters(db):
    return Planner()
