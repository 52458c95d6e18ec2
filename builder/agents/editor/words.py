"""What the parts of an agent are called on screen."""

import re
from typing import NamedTuple

from django.utils.text import slugify


class Look(NamedTuple):
    label: str
    icon: str
    colour: str


TYPES = {
    "chat": Look("Chat", "message", "blue"),
    "voice": Look("Voice", "phone", "purple"),
    "copilot": Look("Copilot", "people", "teal"),
    "translation": Look("Translation", "globe", "green"),
    "background": Look("Background", "bolt", "amber"),
}
TALKING = ("chat", "voice", "copilot")  # The types that follow procedures in a conversation.

NODE_TYPES = {
    "extract": Look("Pick out details", "search", "blue"),
    "classify": Look("Sort", "filter", "pink"),
    "write": Look("Write", "pencil", "purple"),
    "tool": Look("Use a tool", "plug", "teal"),
}
VERDICTS = {
    "passed": Look("Passed", "check-circle", "green"),
    "failed": Look("Failed", "alert", "red"),
    "inconclusive": Look("Inconclusive", "question", "amber"),
}
STATUSES = {
    "queued": Look("Waiting", "clock", "grey"),
    "running": Look("Running", "clock", "blue"),
    "started": Look("Started", "clock", "blue"),
    "done": Look("Done", "check", "green"),
    "skipped": Look("Skipped", "minus", "grey"),
    "failed": Look("Failed", "alert", "red"),
    "cancelled": Look("Stopped", "stop", "grey"),
}
CHANGES = {
    "added": Look("Added", "plus", "green"),
    "removed": Look("Removed", "minus", "red"),
    "changed": Look("Changed", "pencil", "amber"),
}
HELD_BACK = {
    "verification": "Needs proof of identity",
    "confirmation": "Needs a yes",
    "limit": "Outside the limit",
    "steps": "Too many steps",
    "arguments": "Inputs not accepted",
}
CONNECTIONS = {
    "sample": "Sample data",
    "placeholder": "Not connected",
    "saved": "From the library",
    "http": "Your own system",
    "table": "A table",
}
RESULT_MARKS = ("ok", "mock", "external_changes", "dry_run")
PARAMETER_TYPES = {
    "text": "Text",
    "reference": "Reference",
    "number": "Number",
    "date": "Date",
    "time": "Time",
    "email": "Email",
    "phone": "Phone",
    "choice": "Choice",
}
COMPONENTS = {"quick_replies": "Quick replies", "card": "Cards", "list": "Lists", "form": "Forms"}
STAGES = {"recognise": "Recognise speech", "translate": "Translate", "speak": "Speak"}
IDENTITY_METHODS = {"passkey": "A passkey", "signed_token": "A signed token from your site"}
IDENTITY_MOMENTS = {"on_demand": "Only when a tool needs it", "at_start": "At the start"}
VOICE_STACKS = {
    "realtime": "One speech model: quick and expressive",
    "cascaded": "Separate listening, thinking and speaking: lower cost, more control",
    "own": "Your own platform",
}
VOICE_SERVICES = {
    "speech_to_speech": "Speech model",
    "speech_to_text": "Listening",
    "language_model": "Thinking",
    "text_to_speech": "Speaking",
}
SCHEDULES = {
    "*/15 * * * *": "Every 15 minutes",
    "0 * * * *": "Every hour",
    "0 9 * * *": "Every day at 9:00",
    "0 9 * * 1-5": "Every weekday at 9:00",
    "0 9 * * 1": "Every Monday at 9:00",
    "0 9 1 * *": "On the first of the month at 9:00",
}
TRIGGERS = {
    "webhook": "When its web address is called",
    "schedule": "On a schedule",
    "record": "When a record is added or changed",
}


def as_key(text: str) -> str:
    return re.sub(r"[-_]+", "_", slugify(text))[:60].strip("_")


def spelled_out(key: str) -> str:
    return key.replace("_", " ").capitalize()
