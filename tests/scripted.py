"""A scripted engine. Scripted models exist in tests only."""

import json

from studio.engines.seam import Reply
from studio.engines.session import ModelSession


class ScriptedEngine:
    """Answers by the name of the schema that is asked for.

    An answer is a dict, a `Reply`, an exception to raise, a function of the request that gives one
    of those, or a list of them to use in turn (the last one repeats).
    """

    name = "scripted"

    def __init__(self, concurrency=1, **answers):
        self.concurrency = concurrency
        self.answers = answers
        self.requests = []

    def complete(self, request):
        self.requests.append(request)
        answer = self.answers[request.schema.__name__]
        if isinstance(answer, list):
            answer = answer.pop(0) if len(answer) > 1 else answer[0]
        if callable(answer):
            answer = answer(request)
        if isinstance(answer, Exception):
            raise answer
        return answer if isinstance(answer, Reply) else Reply(json.dumps(answer), 10, 5)

    def session(self, **more):
        return ModelSession(self, {"strong": "strong", "fast": "fast"}, **more)
