"""What a sentence says about greeting, ending, tone, handoff and the like."""

import re

from builder.agents.planning.language import cues
from builder.agents.planning.language.meaning import key_for, share_in, stems
from builder.agents.planning.language.sentences import Sentence, clauses_of, quotation_in
from builder.agents.planning.reading.limits import limits_in
from builder.agents.planning.reading.roles import is_tone
from builder.agents.planning.voice import voice_stack
from builder.agents.shapes.base import AgentType
from builder.agents.shapes.capabilities import Capabilities, Consult, Handoff, VoiceStack
from builder.agents.shapes.overview import Overview
from builder.agents.shapes.procedures import Specialist
from builder.workspaces.planning.language.names import tidy

CONSULT = re.compile(
    rf"{cues.expression('consult')} (?:with )?(?:the|an?|our) (?!{cues.expression('customer')})"
    r"([\w -]+?)(?= if| when| before| for| on|[.,]|$)",
    re.IGNORECASE,
)
NO_NAME = stems("use separate dedicated one two three human own add route goes")


def apply_settings(settings: Capabilities, sentence: Sentence, agent_type: AgentType) -> None:
    text = sentence.english
    if is_tone(sentence):
        settings.tone = sentence.text
    if cues.has(text, "no_summary"):
        settings.summary = False
        if settings.copilot:
            settings.copilot.wrap_up = False
    if agent_type not in ("voice", "chat"):
        return
    for cue in cues.find_all(text, "greeting", "ending"):
        rest = sentence.text[cue.start() :] if text == sentence.text else sentence.text
        if said := quotation_in(rest):
            setattr(settings, "greeting" if cues.has(cue[0], "greeting") else "ending", said)
    if rules_out_handoff(text):
        settings.handoff = None
    else:
        note_handoff(settings, sentence)
    if (consult := CONSULT.search(text)) and not cues.has(text, "forbids"):
        settings.consult = Consult(who=tidy(consult[1]), when=sentence.text)
    if agent_type == "voice" and (stack := stack_named(sentence)):
        settings.voice = stack


def note_handoff(settings: Capabilities, sentence: Sentence) -> None:
    """What is over a limit is left to the tool's guard: a model is poor at comparing numbers."""
    text, handoff = sentence.english, settings.handoff
    asks = cues.has(text, "handoff") and not cues.has(text, "no_handoff", "specialist")
    if handoff and asks and not any(limits_in(text)) and not cues.has(text, "beyond_limit"):
        settings.handoff = Handoff(when=list(dict.fromkeys([*handoff.when, sentence.text]))[:20])


def rules_out_handoff(text: str) -> bool:
    """“Don't transfer unless they ask” does not."""
    for clause in clauses_of(text):
        if found := cues.find(clause, "no_handoff"):
            return not (
                cues.starts(clause, "exception") or cues.has(clause[found.end() :], "exception")
            )
    return False


def stack_named(sentence: Sentence) -> VoiceStack | None:
    """An author who leaves the choice to us gets the stack that checks a reply before speaking."""
    text = sentence.english
    for cue, choice in (
        ("own_stack", "own"),
        ("realtime", "realtime"),
        ("cascaded", "cascaded"),
        ("stack", "cascaded"),
    ):
        found = cues.find(text, cue)
        if found and not cues.has(" ".join(text[: found.start()].split()[-3:]), "forbids"):
            return voice_stack(choice, sentence.text)
    return None


def add_specialists(overview: Overview, sentence: Sentence) -> None:
    """Each takes the procedures that are named beside it."""
    text = sentence.english
    if not cues.has(text, "specialist") or cues.has(text, "forbids") or "human" in text:
        return
    subjects = _subjects(text)
    for subject in subjects[: 10 - len(overview.specialists)]:
        about = text if len(subjects) == 1 else subject
        key = key_for(subject, otherwise="specialist")
        if key not in {one.key for one in overview.specialists}:
            name = f"{tidy(subject)} specialist"
            overview.specialists.append(Specialist(key=key, name=name, instructions=sentence.text))
        for procedure in overview.procedures:
            money = cues.has(about, "money") and cues.has(procedure.name, "money", "refund")
            if not procedure.specialist and (share_in(procedure.name, about) > 0 or money):
                procedure.specialist = key


def _subjects(text: str) -> list[str]:
    named = [
        word
        for word in re.findall(r"([\w-]+) (?:specialist|sub-?agent)", text, re.I)
        if stems(word) - NO_NAME
    ]
    listing = re.search(r"(?:specialist|sub-?agent)s?(?: for|:) ([^.;]+)", text, re.IGNORECASE)
    if named or not listing:
        return named
    pieces = re.split(r",| and ", re.sub(r"\b(one|another) for ", "", listing[1]))
    return [piece.strip() for piece in pieces if stems(piece)]
