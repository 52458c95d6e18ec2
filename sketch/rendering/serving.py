"""A rendered page as a response that can run nothing and reach nothing."""

import base64
import hashlib

from django.http import HttpResponse

from sketch.models import Picture

LOCKED = "default-src 'none'; base-uri 'none'; form-action 'none'"
# No scripts and an origin of its own. The exceptions let tel:, mailto: and web links open.
SANDBOX = (
    "sandbox allow-popups allow-popups-to-escape-sandbox allow-top-navigation-to-custom-protocols"
)


def sealed(html: str, *, pictures_from: str = "", framed: bool = False) -> HttpResponse:
    """`framed` lets the studio, and nobody else, show it in a frame."""
    sheet = html.partition("<style>")[2].partition("</style>")[0]
    digest = base64.b64encode(hashlib.sha256(sheet.encode()).digest()).decode()
    images = f"img-src 'self' data: {pictures_from}".strip()
    return _respond(html, [f"style-src 'sha256-{digest}'", images, SANDBOX], framed=framed)


def editable(html: str) -> HttpResponse:
    """The studio reaches into its preview, so that shares its origin and takes new styles."""
    return _respond(html, ["style-src 'unsafe-inline'", "img-src 'self' data:"], framed=True)


def picture_response(picture: Picture) -> HttpResponse:
    headers = {"Content-Security-Policy": f"{LOCKED}; style-src 'unsafe-inline'; sandbox"}
    return HttpResponse(bytes(picture.data), picture.media_type, headers=headers)


def _respond(html: str, allowed: list[str], *, framed: bool) -> HttpResponse:
    ancestors = "frame-ancestors 'self'" if framed else "frame-ancestors 'none'"
    headers = {
        "Content-Security-Policy": "; ".join([LOCKED, ancestors, *allowed]),
        "X-Frame-Options": "SAMEORIGIN" if framed else "DENY",
        "Referrer-Policy": "no-referrer",
    }
    return HttpResponse(html, headers=headers)
