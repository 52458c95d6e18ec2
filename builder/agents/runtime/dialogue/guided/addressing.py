"""The author writes to the agent about the customer. These turn that toward the customer."""

import re

from builder.agents.planning.language.sentences import finished

WHO = r"(?:the |a )?(?:customer|caller|guest|patient|client|member|user)s?"
ASK = re.compile(
    rf"(?:ask|collect|find out|get|take)\s+(?:(?:{WHO}|them)\s+)?(?:for\s+|about\s+)?(.+)",
    re.I | re.S,
)
TELL = re.compile(
    rf"(?:tell|explain|remind|say|mention|advise|inform|warn|let)\s+(?:(?:to )?(?:{WHO}|them)\s+)?"
    r"(?:know\s+)?(?:about\s+)?(.+)",
    re.I | re.S,
)
HAND_OVER = re.compile(
    r"(?:hand\b.{0,20}\b(?:over|off|to)|escalate|(?:transfer|pass|put)\b.{0,30}\bto\b.{0,20}"
    r"\b(?:person|human|team|staff|agent|manager|desk|colleague))\b",
    re.I,
)
FORBIDDING = re.compile(
    r"(?:(?:it|you|the (?:agent|bot|assistant)) )?(?:(?:must|should|may) (?:never|not)|never|do not"
    r"|don['’]t)\s+(.+)",
    re.I | re.S,
)
CONDITIONAL = re.compile(r"\b(?:if|unless|when(?:ever)?|only)\b", re.IGNORECASE)
SECRET = re.compile(
    r"(?:\bnever|\bnot|n['’]t) (?:\w+ )?(?:tell|reveal|mention|disclose|share|say|admit)\b"
    r"|\b(?:confidential|secret|internal)\b",
    re.IGNORECASE,
)
SWAPS = [
    (rf"\b{WHO}['’]s?(?=\s)|\btheir\b", "your"),
    (rf"\b{WHO} (?:is|are)\b", "you are"),
    (rf"\b{WHO} has\b", "you have"),
    (rf"\b{WHO} (want|need)s\b", r"you \1"),
    (r"\bthe (?:customer|caller)s?\b(?! service| support)|\bthey\b", "you"),
]


def question_in(step: str) -> str:
    """ "Ask which size they need" is "Could you tell me which size you need?"."""
    found = ASK.fullmatch(step.strip())
    if not found or re.match(r"(?i)to\b", found[1]) or re.search(r"(?i)\bconfirm|\bverif", step):
        return ""
    return f"Could you tell me {_to_you(found[1]).rstrip('.?')}?"


def statement_in(step: str) -> str:
    """What a step has the agent say, if the step spells it out."""
    found = TELL.fullmatch(step.strip())
    if not found or CONDITIONAL.search(re.split(r"\bthat\b", step)[0]):
        return ""
    said = found[1]
    if opening := re.match(r"(?i)that\s+|[\"“]", said):
        return finished(_to_you(said[opening.end() :].rstrip('"”')))
    if opening := re.match(r"(?i)to\s+", said):
        return finished(f"Please {_to_you(said[opening.end() :])}")
    return finished(_to_you(said)) if re.search(r"\d", said) else ""


def topic_in(step: str) -> str:
    found = TELL.fullmatch(step.strip())
    return found[1] if found else ""


def hands_over(step: str) -> bool:
    return bool(HAND_OVER.match(step.strip())) and not CONDITIONAL.search(step)


def rule_as_said(rule: str) -> str:
    if SECRET.search(rule):  # To quote it would be to break it.
        return "I'm sorry, that isn't something that I can go into."
    if forbidden := FORBIDDING.fullmatch(rule.strip()):
        what = re.split(r"[;:]| [-–—] |\. ", forbidden[1])[0]
        rest = statement_in(forbidden[1][len(what) :].lstrip(";:.-–— "))
        return " ".join(filter(None, [finished(f"I'm sorry, I can't {_to_you(what)}"), rest]))
    return statement_in(rule) or f"Our policy: {finished(rule)}"


def _to_you(text: str) -> str:
    for pattern, replacement in SWAPS:
        text = re.sub(pattern, replacement, text, flags=re.IGNORECASE)
    return text
