"""A version of a page, as one file."""

from sketch.models import Page, Version
from sketch.pictures import pictures_of
from sketch.rendering import render_page


def page_html(page: Page, version: Version | None = None) -> str:
    version = version or page.current
    content = version.typed_content
    return render_page(content, version.typed_style, pictures=pictures_of(page, content))
