"""A version of a page, as one file."""

from collections.abc import Callable
from dataclasses import replace

from babel.dates import format_date

from builder.records.region import Region
from sketch.connections.looking import look_up
from sketch.content import Content
from sketch.models import Page, Version
from sketch.pictures import pictures_of
from sketch.publishing.models import Publication
from sketch.rendering import render_page
from sketch.rendering.live import Live
from studio.accounts.tenancy import current_organisation

CANNOT_SEND = "This form cannot be sent from this copy of the page."

Absolute = Callable[[str], str]  # Gives a path's whole address, as `build_absolute_uri` does.


def page_html(page: Page, version: Version | None = None, absolute: Absolute | None = None) -> str:
    """With `absolute`, a published form and agent work from the file too."""
    version = version or page.current
    content = version.typed_content
    live = _for_a_file(page, content, absolute) if content.is_connected else None
    return render_page(content, version.typed_style, pictures=pictures_of(page, content), live=live)


def _for_a_file(page: Page, content: Content, absolute: Absolute | None) -> Live:
    live, region = look_up(content), Region.of(current_organisation())
    live.chat = absolute(live.chat) if absolute and live.chat else ""
    as_of = f"As of {format_date(region.today(), 'long', region.locale)}."
    for id, rows in live.rows.items():
        live.rows[id] = replace(rows, note=f"{rows.note} {as_of}".strip())
    publication = Publication.objects.filter(page=page).select_related("version").first()
    public = publication.version.typed_content if publication and publication.version else Content()
    published = {section.id: section.form for section in public.sections}
    for section in content.sections:
        if absolute and publication and section.form and section.form == published.get(section.id):
            live.actions[section.id] = absolute(f"{publication.get_absolute_url()}#{section.id}")
        elif section.form:
            live.notes[section.id] = CANNOT_SEND
    return live
