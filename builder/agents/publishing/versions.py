"""Publishing a revision, going back to an earlier version, and withdrawing."""

from dataclasses import asdict, dataclass

from django.db import transaction

from builder.agents.access import access_draft, lock_agent, still_in_design
from builder.agents.difference import Change, differences
from builder.agents.models import Agent, Draft, Version
from builder.agents.parsing import stored
from builder.agents.publishing.concerns import Concern, concerns_about
from builder.agents.publishing.freezing import NotPublishable, frozen
from builder.agents.publishing.models import PUBLISHED_TYPES, Publication
from builder.agents.shapes.config import Config
from builder.agents.verifying.methods import Site
from studio.accounts.models import Member
from studio.errors import Conflict, NotFound
from studio.text import clean_text


@dataclass(frozen=True)
class Candidate:
    """What publishing a revision would put out."""

    draft: Draft
    config: Config
    changes: list[Change]  # From the live version.
    warnings: list[Concern]
    is_live: bool

    @property
    def fingerprint(self) -> str:
        return self.config.digest()


def candidate(agent: Agent, revision: int, site: Site) -> Candidate:
    require_publishable(agent)
    draft, live = access_draft(agent, revision), agent.published
    config = frozen(draft.config)
    return Candidate(
        draft=draft,
        config=config,
        changes=differences(live.config, config) if live else [],
        warnings=concerns_about(draft, config, site),
        is_live=live is not None and stored(live.config) == stored(config),
    )


@transaction.atomic
def publish(
    agent: Agent,
    revision: int,
    *,
    site: Site,
    actor: Member,
    note: str = "",
    fingerprint: str = "",
    despite_warnings: bool = False,
) -> Version:
    """Publish that very revision, even if there is a newer one. Twice adds one version."""
    agent = lock_agent(actor, agent.pk)
    note = clean_text(note, what="The note", limit=200, required=False)
    offered = candidate(agent, revision, site)
    if fingerprint and fingerprint != offered.fingerprint:
        raise Conflict(
            "A tool in the library has changed since you looked. Look again, and then publish.",
            code="stale_library",
        )
    if agent.published and offered.is_live:
        return agent.published
    if offered.warnings and not despite_warnings:
        raise Conflict(
            f"Nothing was published. {'. '.join(each.title for each in offered.warnings)}.",
            code="has_warnings",
            details=[asdict(each) for each in offered.warnings],
        )
    newest = agent.versions.defer("content").first()
    version = agent.versions.create(
        number=newest.number + 1 if newest else 1,
        draft_revision=revision,
        content=stored(offered.config),
        note=note,
        author=actor.user,
    )
    publication_of(agent)
    set_live(agent, version)
    return version


@transaction.atomic
def roll_back(agent: Agent, number: int, *, actor: Member) -> Version:
    """New conversations get that version. The draft stays as it is."""
    agent = lock_agent(actor, agent.pk)
    version = access_version(agent, number)
    set_live(agent, version)
    return version


@transaction.atomic
def withdraw(agent: Agent, *, actor: Member) -> None:
    """Visitors' conversations stop too. Publishing again brings back the same address."""
    set_live(lock_agent(actor, agent.pk), None)


def set_live(agent: Agent, version: Version | None) -> None:
    agent.published = version
    agent.save(update_fields=["published"])


def access_version(agent: Agent, number: int) -> Version:
    version = agent.versions.filter(number=number).first()
    if version is None:
        raise NotFound(f"This agent has no version {number}.")
    return version


def publication_of(agent: Agent) -> Publication:
    require_publishable(agent)
    return Publication.objects.get_or_create(agent=agent)[0]


def require_publishable(agent: Agent) -> None:
    if agent.type not in PUBLISHED_TYPES:
        raise NotPublishable("A background agent is not published. Activate it under Runs.")
    if still_in_design(agent):
        raise Conflict(
            "This agent is still being designed. Build its draft and open it first.",
            code="not_handed_off",
        )
