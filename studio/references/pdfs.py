"""The text of a PDF."""

import re
import time
import unicodedata
from collections.abc import Iterator
from io import BytesIO

from django.core.files.uploadedfile import UploadedFile

from studio.errors import Invalid, Refusal, TooLarge
from studio.text import UNSTORABLE, quoted

MAX_CHARACTERS = 200_000
MAX_SECONDS = 30
LIGATURES = re.compile("[\ufb00-\ufb06]")


def text_of(file: UploadedFile) -> str:
    """All of it, or a refusal: never a part that passes for the whole."""
    name, deadline = quoted(file.name), time.monotonic() + MAX_SECONDS
    pages: list[str] = []
    for page in _pages(file):
        pages.append(page)
        if sum(map(len, pages)) > MAX_CHARACTERS:
            limit = f"{MAX_CHARACTERS:,} characters"
            raise TooLarge(f"{name} holds more than {limit}. Attach the pages that matter.")
        if time.monotonic() > deadline:
            limit = f"{MAX_SECONDS} seconds"
            raise TooLarge(f"{name} takes more than {limit} to read. Attach fewer pages.")
    if not any(pages):
        raise Invalid(
            f"{name} holds no text; it may be a scan. Attach its pages as pictures, or paste "
            "its words into your message."
        )
    return "\n\n".join(filter(None, pages))


def _pages(file: UploadedFile) -> Iterator[str]:
    from pypdf import PdfReader

    file.seek(0)
    try:
        reader = PdfReader(BytesIO(file.read()))
        if reader.is_encrypted and not reader.decrypt(""):
            raise Invalid(f"{quoted(file.name)} needs a password. Save a copy without one.")
        for page in reader.pages:
            yield _tidied(page.extract_text())
    except Refusal:
        raise
    except Exception:  # A damaged file can make pypdf raise almost anything.
        raise Invalid(f"{quoted(file.name)} is damaged, and cannot be read as a PDF.") from None


def _tidied(text: str) -> str:
    text = LIGATURES.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return "\n".join(line.rstrip() for line in UNSTORABLE.sub("", text).splitlines()).strip()
