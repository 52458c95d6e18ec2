"""Contact details as links. A detail that is not plainly a number or an address stays text."""

import re
from urllib.parse import quote

NUMBER = re.compile(r"\+?\(?\d[\d ().\u00a0\u2010-\u2013-]{2,}\d")
EMAIL = re.compile(r"[\w.%+'-]+@[\w-]+(?:\.[\w-]+)+")
WEB = re.compile(r"(https?://)?(?:[\w-]+\.)+[^\W\d_]{2,}(?::\d+)?(?:[/?#]\S*)?", re.IGNORECASE)
MAX_DIGITS = 15


def link_to(channel: str | None, detail: str) -> str:
    if channel == "phone":
        return _call(detail)
    if channel == "email" and (found := EMAIL.search(detail)):
        return f"mailto:{quote(found[0], safe='@+')}"
    if channel in ("website", "social") and (found := WEB.fullmatch(detail)):
        if found[1]:
            return detail
        # On its own, "rose.garden" is more likely someone's handle than their domain.
        return f"https://{detail}" if channel == "website" or "/" in detail else ""
    return ""


def _call(detail: str) -> str:
    # In "+44 (0)20…" the zero is only dialled from inside the country.
    found = NUMBER.search(detail.replace("(0)", "") if "+" in detail else detail)
    if not found or re.match(r"-?[A-Z]{3}", detail[found.end() :]):
        return ""
    digits = "".join(str(int(each)) for each in found[0] if each.isdecimal())
    if len(digits) > MAX_DIGITS:
        return ""
    return f"tel:+{digits}" if found[0].startswith("+") else f"tel:{digits}"
