"""What `backup` and `restore` refuse, before they change anything."""

import contextlib
import json
import random
import zipfile

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from config.backup import archive, restoring, saving
from studio.errors import Refusal
from tests.backups.places import RELEASES, files_in

BACKUP = RELEASES[-1] / "backup.zip"


def altered(folder, entry, change):
    with zipfile.ZipFile(BACKUP) as old, zipfile.ZipFile(folder / "odd.zip", "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == entry else old.read(name))
    return folder / "odd.zip"


def stating(**facts):
    return lambda text: json.dumps(json.loads(text) | facts)


@pytest.mark.parametrize(
    ("entry", "change", "cause"),
    [
        ("manifest.json", stating(format=2, release="9.0"), r"newer Sayso \(9.0\), in format 2"),
        ("manifest.json", stating(migrations=[["records", "0999_x"]]), "newer .* records.0999_x"),
        ("manifest.json", lambda text: b"[]", "not a Sayso backup"),
        ("tables/obj_1.jsonl", lambda text: text[:-2], "the table obj_1 does not match"),
        ("files/1", lambda text: text + b"!", "the file .* does not match"),
    ],
)
def test_a_newer_or_damaged_backup_is_refused_by_name(db, tmp_path, entry, change, cause):
    with pytest.raises(Refusal, match=f"odd.zip .*{cause}"):
        restoring.restore(altered(tmp_path, entry, change))


def test_any_damage_is_either_refused_or_harmless(tmp_path):
    dice, whole, path = random.Random(1), BACKUP.read_bytes(), tmp_path / "hit.zip"
    for _ in range(40):
        place = dice.randrange(len(whole))
        rest = dice.choice([b"", bytes([whole[place] ^ 0x55]) + whole[place + 1 :]])
        path.write_bytes(whole[:place] + rest)
        with contextlib.suppress(Refusal):
            assert files_in(path) == files_in(BACKUP)


def test_an_installation_with_accounts_is_not_restored_over(owner):
    with pytest.raises(Refusal, match="has accounts"):
        restoring.restore(BACKUP)


def test_a_storage_with_files_is_not_restored_into(db):
    default_storage.save("notes.txt", ContentFile(b"Somebody's"))
    with pytest.raises(Refusal, match="storage holds files"):
        restoring.restore(BACKUP)


def test_a_backup_replaces_no_file_and_leaves_no_half_of_one(db, tmp_path):
    (tmp_path / "old.zip").write_text("Last night's")
    with pytest.raises(Refusal, match="exists already"):
        saving.back_up(tmp_path / "old.zip")
    with pytest.raises(Refusal, match="No space"), archive.writing(tmp_path / "new.zip"):
        raise OSError(28, "No space left on device")

    assert [file.read_text() for file in tmp_path.iterdir()] == ["Last night's"]
