import json

import pytest

from builder.workspaces.sharing.kind import WorkspaceKind
from catalog.actions.review import unpublish
from catalog.kinds import all_kinds
from catalog.models import Template
from catalog.starters import load_starters
from tests.catalog.helpers import install, template_file


@pytest.fixture
def ship(db, tmp_path, monkeypatch):
    """Releases a version of Sayso whose only starter is this one."""
    monkeypatch.setattr(WorkspaceKind, "starter_files", lambda self: tmp_path.glob("*.json"))

    def release(**changes):
        (tmp_path / "zeppelins.json").write_text(json.dumps(template_file(**changes)))
        load_starters()
        return Template.objects.filter(slug="zeppelins").first()

    return release


def test_migrating_publishes_every_starter(db):
    published = Template.objects.published().values_list("slug", flat=True)
    assert set(published) == {path.stem for kind in all_kinds() for path in kind.starter_files()}


def test_loading_again_only_looks(db, django_assert_max_num_queries):
    with django_assert_max_num_queries(3):  # One read, inside a savepoint.
        load_starters()


def test_a_changed_file_is_a_new_version_at_the_same_address(ship, api):
    first = ship()
    copy = install(api, "zeppelins").json()
    second = ship(name="Airships")
    assert (second.version, second.status, second.install_count) == (2, "published", 1)
    first.refresh_from_db()
    assert (first.status, first.name) == ("replaced", "Zeppelin tours")
    assert api.get(f"/api/v1/workspaces/{copy['id']}").json() == copy


def test_an_unpublished_starter_stays_so_through_updates(ship, admin):
    unpublish(ship(), "Not for us", reviewer=admin.user)
    assert ship().status == "unpublished"
    for name in ("Airships", "Blimps"):
        updated = ship(name=name)
        assert (updated.name, updated.status, updated.reason) == (name, "unpublished", "Not for us")


def test_a_starter_that_is_dropped_leaves_the_gallery_and_can_return(ship, tmp_path):
    ship()
    (tmp_path / "zeppelins.json").unlink()
    load_starters()
    assert Template.objects.get(slug="zeppelins").status == "withdrawn"
    assert ship().status == "published"


def test_a_bad_file_is_reported_and_the_last_good_version_stays(ship, caplog):
    good = ship()
    assert ship(plan={}) == good
    assert "zeppelins.json was not loaded" in caplog.text
