"""A rendered page as a response that runs no script, and reaches only what it is allowed."""

import base64
import hashlib

from django.http import HttpResponse

from sketch.models import Picture

LOCKED = "default-src 'none'; base-uri 'none'"
NO_FORMS = "form-action 'none'"
# No scripts and an origin of its own. The exceptions let tel:, mailto: and web links open.
SANDBOX = (
    "sandbox allow-popups allow-popups-to-escape-sandbox allow-top-navigation-to-custom-protocols"
)
# A frame inherits its page's sandbox. The page itself still runs no script, by `LOCKED`.
FOR_THE_CHAT = "allow-forms allow-scripts allow-same-origin"


def sealed(
    html: str,
    *,
    pictures_from: str = "",
    framed: bool = False,
    posts_to: str = "",
    chat_from: str = "",
) -> HttpResponse:
    """`framed` lets the studio, and nobody else, show it in a frame. The rest are CSP sources."""
    sheet = html.partition("<style>")[2].partition("</style>")[0]
    digest = base64.b64encode(hashlib.sha256(sheet.encode()).digest()).decode()
    images = f"img-src 'self' data: {pictures_from}".strip()
    allowed = [f"style-src 'sha256-{digest}'", images]
    allowed.append(f"form-action {posts_to}" if posts_to else NO_FORMS)
    if chat_from:
        allowed += [f"frame-src {chat_from}", f"{SANDBOX} {FOR_THE_CHAT}"]
    else:
        allowed.append(f"{SANDBOX} allow-forms" if posts_to else SANDBOX)
    return _respond(html, allowed, framed=framed)


def editable(html: str) -> HttpResponse:
    """The studio reaches into its preview, so that shares its origin and takes new styles."""
    allowed = ["style-src 'unsafe-inline'", "img-src 'self' data:", NO_FORMS]
    return _respond(html, allowed, framed=True)


def picture_response(picture: Picture) -> HttpResponse:
    policy = f"{LOCKED}; {NO_FORMS}; style-src 'unsafe-inline'; sandbox"
    headers = {"Content-Security-Policy": policy}
    return HttpResponse(bytes(picture.data), picture.media_type, headers=headers)


def _respond(html: str, allowed: list[str], *, framed: bool) -> HttpResponse:
    ancestors = "frame-ancestors 'self'" if framed else "frame-ancestors 'none'"
    headers = {
        "Content-Security-Policy": "; ".join([LOCKED, ancestors, *allowed]),
        "X-Frame-Options": "SAMEORIGIN" if framed else "DENY",
        "Referrer-Policy": "no-referrer",
    }
    return HttpResponse(html, headers=headers)
