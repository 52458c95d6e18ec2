"""A model for tests of the screens: it gives the dullest answer that fits, unless told another."""

import threading
from collections import defaultdict

from studio.engines import registry
from tests.any_model import dullest
from tests.scripted import ScriptedEngine


def dullest_answer(request):
    schema = request.schema.model_json_schema()
    return dullest(schema, schema)


class Obliging(ScriptedEngine):
    """Every worker that would use it waits while `free` is cleared."""

    def __init__(self, monkeypatch):
        super().__init__()
        self.answers = defaultdict(lambda: dullest_answer)
        self.free = threading.Event()
        self.free.set()
        monkeypatch.setattr(registry, "open_session", self.open)

    def open(self, *choice):
        self.free.wait(60)
        return self.session()
