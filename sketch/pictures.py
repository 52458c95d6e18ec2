"""The author's pictures: scaled down, and without what a camera notes, such as where it was."""

from io import BytesIO
from typing import IO

from django.core.files.uploadedfile import UploadedFile
from django.db.models import QuerySet
from PIL import Image, ImageOps

from sketch.content import Content
from sketch.models import Page, Picture
from studio.conversations.models import Source
from studio.errors import Invalid
from studio.references import uploads
from studio.text import quoted

MAX_BYTES = 15 * 1024 * 1024
MAX_PIXELS = 64_000_000
MAX_KEPT = 200
LONGEST_SIDE = 1600


def pictures_of(page: Page, content: Content) -> dict[str, Picture]:
    return {each.digest: each for each in page.pictures.filter(digest__in=content.pictures)}


def attached(page: Page) -> QuerySet[Source]:
    """The pictures among the conversation's attachments."""
    return page.design.sources.filter(media_type__startswith="image/").select_related("upload")


def from_upload(file: UploadedFile) -> Picture:
    uploads.check_size(file, MAX_BYTES)
    digest = uploads.digest(file)
    file.seek(0)
    return _converted(file, file.name or "", digest)


def keep_attached(page: Page, content: Content) -> None:
    """Copy each attachment that the content shows for the first time."""
    if not content.pictures:
        return
    new = attached(page).filter(upload__sha256__in=content.pictures)
    new.update(state=Source.State.SENT)
    for source in new.exclude(upload__sha256__in=page.pictures.values("digest")):
        with source.upload.file.open("rb") as file:
            keep(page, _converted(file, source.upload.name, source.upload.sha256))


def keep(page: Page, picture: Picture) -> None:
    if page.pictures.exclude(digest=picture.digest).count() >= MAX_KEPT:
        raise Invalid(f"A page and its history hold up to {MAX_KEPT} pictures.")
    facts = {"data": picture.data, "width": picture.width, "height": picture.height}
    page.pictures.get_or_create(digest=picture.digest, defaults=facts)


def _converted(file: IO[bytes], name: str, digest: str) -> Picture:
    too_large = Invalid(f"{quoted(name)} has more than {MAX_PIXELS // 10**6} million pixels.")
    try:
        with Image.open(file, formats=["PNG", "JPEG", "WEBP"]) as original:
            if original.width * original.height > MAX_PIXELS:
                raise too_large
            original.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            upright = ImageOps.exif_transpose(original)
            image = upright.convert("RGBA" if upright.has_transparency_data else "RGB")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError):
        raise Invalid(f"{quoted(name)} cannot be read as a PNG, JPEG or WebP picture.") from None
    image.info.clear()
    image.save(data := BytesIO(), "WEBP", quality=82)
    return Picture(digest=digest, data=data.getvalue(), width=image.width, height=image.height)
