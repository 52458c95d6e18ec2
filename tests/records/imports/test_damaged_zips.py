import io
import zipfile

import pytest

from builder.records.imports.files.surveying import Choices, Surveyor
from studio.errors import Invalid

NAME, CONTENT = 30, 50  # Places in the first member.


@pytest.mark.parametrize(
    ("method", "place", "instead"),
    [
        (zipfile.ZIP_STORED, CONTENT, b""),
        (zipfile.ZIP_STORED, NAME, b"\xff" * 4),
        (zipfile.ZIP_BZIP2, CONTENT, b"\xff" * 4),
        (zipfile.ZIP_LZMA, CONTENT, b"\xff" * 4),
    ],
    ids=["bytes missing", "a name that is no text", "bzip2", "lzma"],
)
def test_a_damaged_zip_is_called_damaged(method, place, instead):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        archive.writestr("é.csv", "name,age\n" + "Ada,36\n" * 50)
    whole = packed.getvalue()
    damaged = io.BytesIO(whole[:place] + instead + whole[place + 4 :])

    with pytest.raises(Invalid, match="is damaged"):
        Surveyor("folder", Choices(), lambda rows: None).read("data.zip", damaged, alone=True)
