"""What a reference holds, judged by its bytes and never by its name."""

import codecs
import re
from typing import NamedTuple

from django.core.files.uploadedfile import UploadedFile

from studio.errors import Invalid
from studio.references import pdfs, uploads
from studio.text import quoted

MAX_PICTURE_BYTES = 5 * 1024 * 1024
MAX_PDF_BYTES = 10 * 1024 * 1024
MAX_TEXT_BYTES = 80 * 1024
CONTROLS = re.compile("[\x00-\x08\x0e-\x19\x1b-\x1f]")
# Western text has accents here and there. Another alphabet, read as Western, is all accents.
ACCENT_RUNS = re.compile("[\xc0-\xff]{4,}")
# Other Latin code pages have letters where Western has signs: “Łukasz Wąsik” is “£ukasz W¹sik”.
SIGNS_IN_WORDS = re.compile(r"[^\W\d_][³¹¼½¾¿¥£¯][a-zß-ÿ]|[£¥¯][a-zß-ÿ]{3}")


class Content(NamedTuple):
    media_type: str
    text: str = ""


def read_content(file: UploadedFile) -> Content:
    file.seek(0)
    start = file.read(MAX_TEXT_BYTES)
    if picture := _picture_type(start):
        uploads.check_size(file, MAX_PICTURE_BYTES)
        return Content(picture)
    if start.startswith(b"%PDF-"):
        uploads.check_size(file, MAX_PDF_BYTES)
        return Content("application/pdf", pdfs.text_of(file))
    text = _decoded(start, whole=len(start) == file.size)
    if text is None or CONTROLS.search(text) or text.startswith("{\\rtf"):
        raise Invalid(
            f"{quoted(file.name)} is neither a PNG, JPEG or WebP picture, a PDF, nor plain text. "
            "Save it as a PDF or as UTF-8 text, or paste its words into your message."
        )
    uploads.check_size(file, MAX_TEXT_BYTES)
    if not text.strip():
        raise Invalid(f"{quoted(file.name)} is empty.")
    return Content("text/plain", "\n".join(text.removesuffix("\x1a").splitlines()))


def _decoded(data: bytes, *, whole: bool) -> str | None:
    """Unlike an import, it guesses no code page: nobody could correct a wrong guess here."""
    utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return codecs.getincrementaldecoder("utf-16" if utf16 else "utf-8-sig")().decode(
            data, whole
        )
    except UnicodeError:
        marked = utf16 or data.startswith(codecs.BOM_UTF8)
        return None if marked else _western(data)


def _western(data: bytes) -> str | None:
    try:
        text = data.decode("cp1252")
    except UnicodeError:
        return None
    return None if ACCENT_RUNS.search(text) or SIGNS_IN_WORDS.search(text) else text


def _picture_type(start: bytes) -> str | None:
    if start.startswith(b"\x89PNG\r\n\x1a\n"):
        return "image/png"
    if start.startswith(b"\xff\xd8\xff"):
        return "image/jpeg"
    if start.startswith(b"RIFF") and start[8:12] == b"WEBP":
        return "image/webp"
    return None
