"""Deleting a demo."""

from django.db import transaction

from builder.agents.demos.access import access_demo
from builder.agents.demos.models import Demo
from studio.accounts.models import Member
from studio.conversations.designs import delete_design
from studio.conversations.models import Design
from studio.errors import Forbidden


@transaction.atomic
def delete_demo(demo: Demo, *, actor: Member) -> None:
    """Its conversation, previews and observations go with it. Its agents stay."""
    demo = access_demo(actor, demo.pk, edit=True)
    if not can_delete(demo, actor):
        raise Forbidden("Only the person who made this demo, or an owner, can delete it.")
    if design := Design.objects.filter(demo=demo.pk).first():
        # An owner may be deleting a colleague's demo, whose conversation is not theirs.
        delete_design(design, actor=Member(organisation=actor.organisation, user=design.creator))
    Demo.objects.filter(pk=demo.pk).delete()


def can_delete(demo: Demo, actor: Member) -> bool:
    return actor.is_owner or (actor.can_edit and demo.creator_id == actor.user_id)
