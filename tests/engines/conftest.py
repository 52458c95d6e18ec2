import pytest

from studio.engines import hub as downloads
from studio.engines import registry, session
from tests.engines.hub import Hub


@pytest.fixture(autouse=True)
def _plain_settings(settings, tmp_path, monkeypatch):
    """No test sees the developer's keys or models, or waits long between tries."""
    for name in ("ANTHROPIC", "OPENAI"):
        setattr(settings, f"{name}_API_KEY", "")
        setattr(settings, f"{name}_BASE_URL", "")
    settings.STRONG_MODEL = settings.FAST_MODEL = settings.LOCAL_MODEL = ""
    settings.OPENAI_RESPONSES = False
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(session, "FIRST_PAUSE_SECONDS", 0.001)
    monkeypatch.setattr(downloads, "PAUSE_SECONDS", 0)
    yield
    registry.shutdown()


@pytest.fixture
def hub(settings, tmp_path, monkeypatch):
    """An empty hub, and an empty cache folder."""
    settings.CACHE_DIR = tmp_path / "cache"
    with Hub() as server:
        monkeypatch.setenv("HF_ENDPOINT", server.url)
        monkeypatch.setenv("HF_HUB_DISABLE_IMPLICIT_TOKEN", "1")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        yield server
