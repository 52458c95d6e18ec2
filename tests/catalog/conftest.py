import pytest

from catalog.actions.review import publish
from tests.catalog.helpers import build, make_super_admin, share


@pytest.fixture
def admin(organisation):
    return make_super_admin()


@pytest.fixture
def workspace(owner):
    return build(owner)


@pytest.fixture
def pending(workspace, owner):
    return share(workspace, owner)


@pytest.fixture
def published(pending, admin):
    return publish(pending, reviewer=admin.user)
