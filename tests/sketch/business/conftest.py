import json

import pytest

from sketch.business import kind
from studio.engines import registry
from studio.engines.seam import Reply
from studio.engines.status import Status
from tests.any_model import dullest
from tests.scripted import ScriptedEngine
from tests.sketch.business.examples import ANSWERS


class DullEngine(ScriptedEngine):
    """What is not scripted gets the dullest answer that fits."""

    def complete(self, request):
        if request.schema.__name__ in self.answers:
            return super().complete(request)
        self.requests.append(request)
        schema = request.schema.model_json_schema()
        return Reply(json.dumps(dullest(schema, schema)), 10, 5)


@pytest.fixture(autouse=True)
def engine(monkeypatch, settings):
    settings.WORK_RUNNER = "tests.conversations.helpers.IdleRunner"
    engine = DullEngine(**ANSWERS)
    monkeypatch.setattr(kind, "warm_router", lambda: None)
    monkeypatch.setattr(registry, "status", lambda *_: Status("scripted", "", "ready", ""))
    monkeypatch.setattr(
        registry, "open_session", lambda choice, checkpoint: engine.session(checkpoint=checkpoint)
    )
    return engine
