from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connections

from builder.records.models import Workspace
from catalog.actions.install import install_template
from catalog.actions.review import publish
from catalog.models import Template
from studio.accounts.tenancy import acting_for
from tests.catalog.helpers import share

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(actor, action):
    start = Barrier(3)

    def run(_):
        try:
            with acting_for(actor.organisation):
                start.wait()
                return action()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(3) as pool:
        return list(pool.map(run, range(3)))


def test_the_same_request_sent_three_times_at_once_happens_once(workspace, owner, admin):
    [template] = set(at_once(owner, lambda: share(workspace, owner)))

    at_once(admin, lambda: publish(template, reviewer=admin.user))
    assert template.events.filter(status="published").count() == 1

    made = at_once(
        owner, lambda: install_template(template.slug, {}, actor=owner, creation_key="k")
    )
    assert sorted(each.created for each in made) == [False, False, True]
    assert (Workspace.objects.count(), Template.objects.get(pk=template.pk).install_count) == (2, 1)
