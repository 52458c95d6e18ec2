"""Saving one part of a draft, on top of whatever others have saved meanwhile."""

from django.db import transaction

from builder.agents.access import access_draft, lock_agent
from builder.agents.drafts import save_draft
from builder.agents.editor.parts import Content, Part
from builder.agents.models import Agent, Draft
from builder.agents.parsing import parse
from builder.agents.shapes.config import Config
from studio.accounts.models import Member
from studio.errors import Conflict


class Clash(Conflict):
    """Two people changed the same thing. `merged` has the actor's version of that thing."""

    def __init__(self, seen: Draft, newest: Draft, merged: Content) -> None:
        super().__init__(
            f"{newest.author or 'Someone'} changed this while you were editing. Nothing was saved.",
            code="stale_revision",
            details={"revision": newest.revision},
        )
        self.seen, self.newest, self.merged = seen, newest, merged


def content_of(draft: Draft) -> Content:
    """With the defaults of whatever the shapes have gained since it was saved."""
    return draft.config.model_dump(mode="json")


@transaction.atomic
def save_part(agent: Agent, part: Part, mine: Content, *, seen: int, actor: Member) -> Draft:
    agent = lock_agent(actor, agent.pk)
    earlier, newest = access_draft(agent, seen), agent.draft
    base, theirs = part.pick(content_of(earlier)), part.pick(content_of(newest))
    if base is not None and theirs is None:
        raise Clash(earlier, newest, mine)
    if base is not None and theirs is not None:
        changed = {name: mine[name] for name in base if mine[name] != base[name]}
        mine = theirs | changed
        if any(theirs[name] not in (base[name], mine[name]) for name in changed):
            raise Clash(earlier, newest, mine)
    content = part.put(content_of(newest), mine)
    return save_content(agent, content, note=part.note(mine), actor=actor)


def save_content(agent: Agent, content: Content, *, note: str, actor: Member) -> Draft:
    """`content` was made from the revision that `agent` is at."""
    config = parse(Config, content)
    return save_draft(agent, config, expected_revision=agent.revision, actor=actor, note=note)
