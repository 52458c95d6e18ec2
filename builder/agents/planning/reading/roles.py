"""Where each of the author's sentences is kept: as a rule, a fact, a setting or the purpose."""

import re
from collections.abc import Sequence
from typing import Literal

from builder.agents.planning.language import cues
from builder.agents.planning.language.meaning import figures_in, has_details
from builder.agents.planning.language.sentences import Sentence, quotation_in
from builder.agents.planning.reading.jobs import Job

Role = Literal["rule", "fact", "setting", "purpose"]
PRODUCT = re.compile(
    r"\b(agent|assistant|(chat ?)?bot|copilot|receptionist|support|translat\w+)\b", re.I
)
TELLS = re.compile(r"\b(tell|say|explain|mention|know)\b", re.IGNORECASE)


def role_of(sentence: Sentence, jobs: Sequence[Job] = (), *, first: bool = False) -> Role:
    text = sentence.english
    gives_job = any(job.source == sentence for job in jobs)
    has_figures = figures_in(sentence.text) > 0
    if text.endswith("?") and not has_figures and not gives_job:
        return "purpose"
    if not gives_job and not first and is_setting(sentence):
        return "setting"
    if not gives_job and not has_figures and cues.has(text, "to_designer"):
        return "purpose"
    if gives_job or (first and PRODUCT.search(text)):
        if cues.has(text, "forbids", "condition", "at_most", "handoff", "verify"):
            return "rule"
        return "fact" if has_figures else "purpose"
    if cues.has(text, "chatter", "undecided") and not has_figures:
        return "rule" if cues.starts(text, "directive") else "purpose"
    tells = has_figures and TELLS.search(text) and not cues.has(text, "directive")
    if cues.has(text, "directive", "no_handoff", "assistant") and not (
        tells or _states_terms(text)
    ):
        return "rule"
    introduces = len(text.split()) <= 5 or not has_details(sentence.text)
    return "purpose" if first and introduces and not has_figures else "fact"


def is_setting(sentence: Sentence) -> bool:
    """Whether a setting holds the whole of it."""
    text = sentence.english
    if cues.has(text, "greeting", "ending") and (said := quotation_in(sentence.text)):
        return len(sentence.text.replace(said, "").split()) <= 10
    if re.search(r"\d|@", text) or cues.has(text, "forbids", "handoff", "verify"):
        return False
    return is_tone(sentence) or cues.has(text, "realtime", "cascaded", "stack")


def is_tone(sentence: Sentence) -> bool:
    manner = re.search(
        r"\b(be|make|more|less|sound|tone|keep|speak|stay|voice|style)\b", sentence.english, re.I
    )
    short = len(sentence.english.split()) <= (14 if manner else 4)
    return short and cues.has(sentence.english, "tone")


def _states_terms(text: str) -> bool:
    """“We deliver up to 5 miles” is something to tell customers."""
    ours = re.match(r"(we|our)\b", text, re.IGNORECASE)
    return bool(ours) and not cues.has(text, "handoff", "verify", "assistant", "no_handoff")
