import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from builder.records import erasing, trash, workspaces, writing
from studio.references.models import Upload
from studio.references.uploads import save_upload
from tests.records.plans import Built, field, plan, table

CABINET = plan(table("Paper", field("scan", "file")))


@pytest.fixture
def upload(owner):
    return lambda name: save_upload(SimpleUploadedFile(name, b"Tea"), actor=owner)


def kept():
    return sorted(Upload.objects.values_list("name", flat=True))


def test_a_purged_record_takes_its_files_with_it_also_replaced_ones(
    owner, upload, django_capture_on_commit_callbacks
):
    cabinet, old, new = Built(CABINET, owner), upload("old"), upload("new")
    upload("not attached yet")
    paper = cabinet.add("paper", scan=str(old.pk))
    cabinet.edit(paper, scan=str(new.pk))

    writing.delete_record(paper.table, paper.id, actor=owner)
    assert len(kept()) == 3

    with django_capture_on_commit_callbacks(execute=True):
        erasing.purge(cabinet.workspace, trash.in_trash(cabinet.workspace), actor=owner)

    assert kept() == ["not attached yet"]
    assert not any(each.file.storage.exists(each.file.name) for each in (old, new))


def test_a_shared_file_stays_until_the_last_workspace_with_it_is_deleted(owner, upload):
    first, second, shared = Built(CABINET, owner), Built(CABINET, owner), upload("shared")
    first.add("paper", scan=str(upload("own").pk))
    for cabinet in (first, second):
        cabinet.add("paper", scan=str(shared.pk))

    workspaces.delete_workspace(first.workspace, actor=owner)
    assert kept() == ["shared"]

    workspaces.delete_workspace(second.workspace, actor=owner)
    assert kept() == []
