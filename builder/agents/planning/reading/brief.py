"""Everything that the author has said, as sentences and jobs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from builder.agents.planning.asks.languages import translated
from builder.agents.planning.interface import Brief
from builder.agents.planning.language import cues
from builder.agents.planning.language.meaning import SMALL_WORDS, share_in
from builder.agents.planning.language.numbers import quantities_in
from builder.agents.planning.language.sentences import Sentence, as_written, sentences_of
from builder.agents.planning.reading.finding import find_jobs
from builder.agents.planning.reading.jobs import Job, kind_of, same_job
from builder.agents.planning.reading.policies import Policy, read_policies
from builder.agents.planning.voice import PRESET
from builder.workspaces.planning.language.names import words_of
from builder.workspaces.planning.language.vocabulary import UNKNOWN, words_for
from studio.engines.session import ModelSession
from studio.questions import Answered

CONVERSING = ("voice", "chat", "copilot")
HELLO = re.compile(r"(hi|hello|hey|thanks|thank you)( there)?\W*", re.IGNORECASE)
NOTHING = re.compile(r"(no|none|nothing|nope|not really|n/a)\W*", re.IGNORECASE)
LEADS = {
    "terms": "Never translate ",
    "their_language": "Customers speak ",
    "our_language": "Our team speaks ",
}
ENGLISH = "English"


@dataclass
class Reading:
    brief: Brief
    language: str  # The brief's, by its name in English. Empty if it is not one that we know.
    sentences: list[Sentence]  # The brief, then notes and answers.
    jobs: list[Job]
    policy: Policy

    @property
    def english(self) -> str:
        return " ".join(sentence.english for sentence in self.sentences)

    def answer_to(self, topic: str) -> Answered | None:
        """None if the question was not asked, or the author was not sure."""
        answers = reversed(self.brief.answers)
        return next((one for one in answers if one.question.id == topic and not one.unsure), None)


def read_brief(model: ModelSession, brief: Brief) -> Reading:
    texts = [brief.text, *brief.notes, *_answer_texts(brief.answers)]
    sentences = [
        sentence
        for text in texts
        for sentence in read_text(model, text)
        if not HELLO.fullmatch(sentence.text)
    ]
    # A few words are easily taken for another language. Then they come back unchanged.
    unchanged = all(share_in(one.text, one.english) > 0.7 for one in sentences)
    language = ENGLISH if unchanged else language_of(brief.text)
    if brief.type not in CONVERSING:
        return Reading(brief, language, sentences, [], _plain(model, brief))
    policy = read_policies(model, brief.references)
    jobs = list(policy.jobs)
    for job in [*find_jobs(model, sentences), *_chosen_jobs(brief.answers)]:
        rivals = [other for other in jobs if other.steps or other.name == job.name]
        if not any(same_job(job, other) for other in rivals):
            jobs.append(job)
    return Reading(brief, language, sentences, jobs, policy)


def read_text(model: ModelSession, text: str) -> list[Sentence]:
    sentences = sentences_of(text)
    if language_of(text) == ENGLISH:
        return sentences
    return model.each(
        lambda one: replace(one, english=translated(model, one.text, ENGLISH)), sentences
    )


def language_of(text: str) -> str:
    words = words_of(text)
    plainly_english = sum(
        word in SMALL_WORDS - {"a", "no", "me", "in", "so", "do"} for word in words
    )
    if plainly_english * 6 >= len(words):
        return ENGLISH
    vocabulary = words_for(text)
    return "" if vocabulary.language == UNKNOWN else str(vocabulary.setting("name"))


def _plain(model: ModelSession, brief: Brief) -> Policy:
    """Only an agent that converses has procedures to take from a policy."""
    policy = read_policies(model, brief.references)
    steps = [as_written(step) for job in policy.jobs for step in job.steps]
    return Policy(general=policy.general + steps)


def _answer_texts(answers: Sequence[Answered]) -> Iterator[str]:
    for answer in answers:
        if answer.unsure or answer.question.id == PRESET:
            continue
        if answer.question.id != "jobs":
            yield from (option.label for option in answer.chosen)
        if answer.text and not NOTHING.fullmatch(answer.text):
            yield _standing_alone(answer)


def _standing_alone(answer: Answered) -> str:
    """Without its question, “refunds” as a thing never to do would read as a job."""
    text, topic = answer.text, answer.question.id
    if topic == "limit" and quantities_in(text) and not cues.has(text, "refund"):
        bounded = cues.has(text, "at_most", "over", "under")
        return f"{answer.question.label}: {'' if bounded else 'up to '}{text}"
    if topic == "jobs":
        return "\n".join(f"- {line}" for line in text.splitlines())
    if topic == "boundaries":
        said = [one.text for one in sentences_of(text)]
        return "\n\n".join(
            one if cues.has(one, "forbids", "handoff") else f"Never do this yourself: {one}"
            for one in said
        )
    return f"{LEADS.get(topic, '')}{text}"


def _chosen_jobs(answers: Sequence[Answered]) -> list[Job]:
    labels = [
        one.label for answer in answers if answer.question.id == "jobs" for one in answer.chosen
    ]
    return [Job(label, as_written(label), kind_of(label)) for label in labels]
