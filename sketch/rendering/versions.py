"""A saved version whose pictures have addresses of their own, so that browsers can keep them."""

from collections.abc import Callable

from sketch.models import Page, Version
from sketch.rendering.document import render_page
from sketch.rendering.live import Live


def render_version(
    page: Page,
    version: Version,
    address_of: Callable[[str], str],
    *,
    editable: bool = False,
    live: Live | None = None,
) -> str:
    """`address_of` is given a picture's digest."""
    content = version.typed_content
    shown = page.pictures.filter(digest__in=content.pictures).defer("data")
    return render_page(
        content,
        version.typed_style,
        pictures={picture.digest: picture for picture in shown},
        locate=lambda picture: address_of(picture.digest),
        editable=editable,
        live=live,
    )
