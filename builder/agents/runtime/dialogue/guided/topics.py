"""What a message can be about, and how alike it has to be."""

from dataclasses import dataclass
from typing import Literal

from builder.agents.shapes.procedures import Procedure

Topic = Literal[
    "procedure", "fact", "person", "handoff", "consult", "unclear", "unknown",
    "greeting", "thanks", "goodbye", "bot", "abilities", "drop", "wait", "doubt",
]  # fmt: skip

# From the lightest to the weightiest: "Thanks, bye" is a goodbye.
SMALL_TALK: dict[Topic, tuple[str, ...]] = {
    "greeting": ("Hello.", "Hi there", "Hey", "Good morning", "Good evening", "Hi, how are you?"),
    "thanks": (
        "Thank you", "Great, thanks!", "Thanks so much", "Many thanks", "Cheers", "OK", "Got it",
        "Yes, please go ahead.", "You've been very helpful", "Much appreciated", "Good to know",
        "Lovely", "Brilliant", "Perfect", "That's a relief", "That's great",
    ),
    "abilities": ("What can you do?", "What can you help me with?", "Help", "I have a question"),
    "wait": (
        "One moment", "Hang on", "Hold on, let me find it", "Give me a second to check",
        "Let me look it up", "Bear with me", "Just a sec",
    ),
    "drop": (
        "Never mind", "Forget it", "Leave it for now", "I don't want to do that any more",
        "Don't worry about it", "I'll do it another time", "Scratch that", "Don't bother",
    ),
    "bot": (
        "Are you a real person?", "Am I talking to a bot?", "Is this a human or an AI?",
        "Are you a robot?", "Is this automated?",
    ),
    "goodbye": (
        "Goodbye", "Bye", "That's all, thanks. Bye", "No, that's everything", "Nothing else",
        "Have a nice day", "That's all I needed", "That's it", "See you then", "I'm all set",
        "Take care", "That will be all",
    ),
}  # fmt: skip

# Degrees of likeness, from 0 to 1.
RELATED = 0.3
FAIR = 0.4
CLEAR = 0.55
CHATTING = 0.62  # Small talk is short, so only a close match is one.
PLAIN = 0.8
CLOSE = 0.05  # Two that differ by less are a tie.


@dataclass(frozen=True)
class Intent:
    topic: Topic
    score: float = 0.0
    procedure: Procedure | None = None
    condition: str = ""
    options: tuple[str, ...] = ()
