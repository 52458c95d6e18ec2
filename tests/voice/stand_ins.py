import threading

from studio.voice import recogniser as module
from studio.voice import views


class ScriptedWhisper:
    """Takes the real model's place in a fresh recogniser."""

    def __init__(self, monkeypatch):
        self.phrases, self.clips, self.failure = [], [], None
        self.may_load, self.may_answer = threading.Event(), threading.Event()
        self.may_load.set()
        self.may_answer.set()
        self.recogniser = module.Recogniser()
        monkeypatch.setattr(module, "load_whisper", self.load)
        monkeypatch.setattr(views, "recogniser", self.recogniser)

    def load(self, report):
        report("Downloading the speech model: 116 of 290 MB", 0.4)
        self.may_load.wait(60)
        if self.failure:
            raise self.failure
        return self

    def transcribe(self, samples, language, *, draft=False):
        if draft:
            return "so far"
        self.clips.append((samples, language))
        self.may_answer.wait(60)
        return self.phrases.pop(0) if self.phrases else ""
