"""Messages that ask for no work: a greeting, thanks, a goodbye."""

import re

from builder.agents.runtime.dialogue import meaning, wording
from builder.agents.runtime.dialogue.exchange import Exchange
from builder.agents.runtime.dialogue.guided import knowledge
from builder.agents.runtime.dialogue.guided.clauses import clauses
from builder.agents.runtime.dialogue.guided.topics import CHATTING, FAIR, Intent, Topic

# From the lightest to the weightiest: "Thanks, bye" is a goodbye.
SMALL_TALK: dict[Topic, tuple[str, ...]] = {
    "greeting": ("Hello.", "Hi there", "Hey", "Good morning", "Good evening", "Hi, how are you?"),
    "thanks": (
        "Thank you", "Great, thanks!", "Thanks so much", "Many thanks", "Cheers", "OK", "Got it",
        "Yes, please go ahead.", "You've been very helpful", "Much appreciated", "Good to know",
        "Lovely", "Brilliant", "Perfect", "That's a relief", "That's great", "Ta",
    ),
    "abilities": ("What can you do?", "What can you help me with?", "Help", "I have a question"),
    "why": ("Why do you need that?", "What do you need it for?", "Why are you asking?"),
    "wait": (
        "One moment", "Hang on", "Hold on, let me find it", "Give me a second to check",
        "Let me look it up", "Bear with me", "Just a sec",
    ),
    "drop": (
        "Never mind", "Forget it", "Leave it for now", "I don't want to do that any more",
        "Don't worry about it", "I'll do it another time", "Scratch that", "Don't bother",
        "I'll get back to you later", "I need to check with someone first",
    ),
    "bot": (
        "Are you a real person?", "Am I talking to a bot?", "Is this a human or an AI?",
        "Are you a robot?", "Is this automated?",
    ),
    "goodbye": (
        "Goodbye", "Bye", "That's all, thanks. Bye", "No, that's everything", "Nothing else",
        "Have a nice day", "Have a good one", "That's all I needed", "That's it", "See you then",
        "See you on Monday", "I'm all set", "Take care", "That will be all",
    ),
}  # fmt: skip

OPENER = re.compile(r"^(?:no|nope|nah|ok|okay|oh|ah|well|actually) (?=\w)", re.IGNORECASE)


def topic_of(text: str) -> Intent:
    """As a whole, or in one clause if the others are much like it. The weightiest topic counts."""

    parts = {part: _nearest(OPENER.sub("", part)) for part in clauses(text)}
    talks = [one for one in parts.values() if one.score >= CHATTING]
    if talks and all(one.score >= FAIR or len(part.split()) <= 2 for part, one in parts.items()):
        weightiest = max(talks, key=lambda one: list(SMALL_TALK).index(one.topic))
        only_leads_in = weightiest.topic in ("greeting", "thanks", "abilities", "drop")
        if len(talks) == len(parts) or not (only_leads_in or re.search(r"[\d?]", text)):
            return weightiest
    return _nearest(text)


def has_nothing_else(exchange: Exchange) -> bool:
    """A short no to "Is there anything else?", however it is put."""
    text, asked = exchange.english, "".join(said.text for said in exchange.history[-2:-1])
    short = (
        len(text.split()) <= 7
        and not knowledge.is_personal(text)
        and not re.search(r"[\d?@]", text)
    )
    return (
        asked.endswith(wording.ANYTHING_ELSE)
        and short
        and bool(re.match(r"(?i)(?:no|nope|nah)\b", text))
    )


def _nearest(text: str) -> Intent:
    """ "Can I see you on Monday?" ends nothing."""
    topics = [one for one in SMALL_TALK if one != "goodbye" or not knowledge.is_request(text)]
    talks = [Intent(topic, meaning.best([text], SMALL_TALK[topic])) for topic in topics]
    return max(talks, key=lambda intent: intent.score)
