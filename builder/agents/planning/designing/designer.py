"""From a brief to an overview, step by step."""

from collections.abc import Sequence

from builder.agents.planning.asks.languages import translated
from builder.agents.planning.designing import conversations, guards, library, wording, workflows
from builder.agents.planning.designing.localising import localise
from builder.agents.planning.designing.openings import openings_for
from builder.agents.planning.designing.procedures import restate_inputs
from builder.agents.planning.designing.schedules import schedule_in
from builder.agents.planning.designing.settings import apply_settings
from builder.agents.planning.designing.translation import translation_for
from builder.agents.planning.examples.cases import propose_tests
from builder.agents.planning.examples.samples import refresh_samples
from builder.agents.planning.interface import Brief, Progress, Research
from builder.agents.planning.language.sentences import as_written
from builder.agents.planning.reading.brief import CONVERSING, ENGLISH, Reading, read_brief
from builder.agents.planning.topics import Topic, open_topics
from builder.agents.planning.voice import PRESET, stack_answered, voice_stack
from builder.agents.shapes.capabilities import Capabilities, Copilot, Handoff, Trigger
from builder.agents.shapes.overview import Overview
from studio.engines.session import ModelSession

HELLO = "Hello, how can I help?"
SUMMARISE = "Summarise the input"


def design(model: ModelSession, brief: Brief, research: Research, progress: Progress) -> Overview:
    progress.note("Reading your brief")
    reading = read_brief(model, brief)
    work = workflows.find_work(model, reading.sentences) if brief.type == "background" else []
    topics = open_topics(reading, work)
    overview = _outline(model, reading, topics)

    def show() -> None:
        guards.settle_identity(overview, research.identity)
        progress.show(overview.model_copy(deep=True))

    show()
    openings: dict[str, str] = {}
    unguarded = Overview()
    if brief.type in CONVERSING:
        progress.note("Working out the procedures and their tools")
        jobs = conversations.jobs_to_design(reading, [topic.question.id for topic in topics])
        openings = conversations.add_jobs(model, overview, jobs, research, show)
        unguarded = overview.model_copy(deep=True)
        conversations.apply_policy(overview, reading.policy)
        conversations.apply_guards(overview, reading.sentences)
    elif brief.type == "background":
        fallback = workflows.Work(SUMMARISE, "write", as_written(SUMMARISE))
        workflows.add_work(overview, work or [fallback])
    library.select_saved_tools(overview, research)
    restate_inputs(overview, unguarded)
    for sentence in reading.sentences:
        conversations.use_placeholders(overview, sentence)
    show()
    progress.note("Writing sample data and tests")
    refresh_samples(overview)
    openings |= openings_for(model, overview, Overview())
    if brief.type in CONVERSING and reading.language not in ("", ENGLISH):
        localise(model, overview, openings, reading.language)
    overview.tests = propose_tests(overview, openings)
    return Overview.model_validate(overview.model_dump())


def _outline(model: ModelSession, reading: Reading, topics: Sequence[Topic]) -> Overview:
    """All that the author's own sentences settle."""
    overview = Overview(capabilities=_defaults(reading))
    overview.title = wording.title_for(model, reading, overview.capabilities)
    settings = overview.capabilities
    for sentence in reading.sentences:
        apply_settings(settings, sentence, reading.brief.type)
    if answer := reading.answer_to(PRESET):
        settings.voice = stack_answered(answer)
    if reading.brief.type in ("voice", "chat") and not settings.greeting:
        settings.greeting = _greeting(model, reading)
    wording.quote_brief(overview, reading)
    wording.quote_policy(overview, reading.policy)
    asked = {answer.question.id for answer in reading.brief.answers}
    overview.deferred = [
        f"{topic.question.prompt.partition('? ')[0].removesuffix('?')}? For now: {topic.meanwhile}"
        for topic in topics
        if topic.pressing or topic.question.id in {*asked, PRESET}
    ]
    return overview


def _defaults(reading: Reading) -> Capabilities:
    match reading.brief.type:
        case "voice":
            return Capabilities(handoff=Handoff(), voice=voice_stack())
        case "chat":
            return Capabilities(
                handoff=Handoff(), components=["quick_replies", "card", "list", "form"]
            )
        case "copilot":
            return Capabilities(copilot=Copilot())
        case "translation":
            return Capabilities(translation=translation_for(reading.sentences, reading.language))
    schedule = next(filter(None, (schedule_in(one.english) for one in reading.sentences)), "")
    trigger = Trigger(type="schedule" if schedule else "webhook", schedule=schedule)
    return Capabilities(summary=False, trigger=trigger)


def _greeting(model: ModelSession, reading: Reading) -> str:
    if reading.language and reading.language != ENGLISH:
        return translated(model, HELLO, reading.language)
    name = wording.business_name(reading)
    return f"Hello, this is the assistant for {name}. How can I help?" if name else HELLO
