"""What a page template holds: words and a look, without pictures or ways to reach the author.

Forms, lists and the agent are left out too: they lead to the author's own records.
"""

import re

from pydantic import BaseModel, ConfigDict

from sketch.content import Content
from sketch.look.style import Style
from sketch.models import Version
from sketch.rendering.links import EMAIL

KIND = "page"
CONTACT_DETAIL = re.compile(
    rf"""
    {EMAIL.pattern}
    | (?<!\w)@\w{{2,}}
    | https?://|\bwww\.|\w\.(?:com|org|net|co|io|uk)\b
    | (?:\d[ ()-]{{0,2}}){{7,}} | (?:\d{{2,4}}\.){{2,}}\d{{2,4}}
    | \b\d+\w?,?\ (?:[\w'’]+\ ){{1,3}}(?:street|st|road|rd|lane|avenue|ave|drive|square)\b
    """,
    re.IGNORECASE | re.VERBOSE,
)
SENTENCE_END = re.compile(r"(?<=[.!?؟。]\s)|(?<=\n)")
SHORTEST_DETAIL = 5


class PagePlan(BaseModel):
    model_config = ConfigDict(extra="forbid")

    content: Content
    style: Style


def plan_of(version: Version) -> PagePlan:
    return PagePlan(content=shareable(version.typed_content), style=version.typed_style)


def shareable(content: Content) -> Content:
    """A contact section keeps its place, for whoever installs it to fill."""
    content = content.model_copy(deep=True, update={"edited": [], "assistant": None})
    content.sections = [s for s in content.sections if s.kind != "pictures" and not s.is_connected]
    details = []
    for section in content.sections:
        private = [i for i in section.items if section.kind == "contact" or i.channel or i.picture]
        details += [item.value.lower() for item in private if len(item.value) >= SHORTEST_DETAIL]
        section.items = [item for item in section.items if item not in private]
    for address, text in content.texts().items():
        # Prices and times are runs of digits too.
        if not address.endswith(".value") or re.search("@|://", text):
            content.write(address, _without(details, text))
    return content.checked()


def _without(details: list[str], text: str) -> str:
    return "".join(
        sentence
        for sentence in SENTENCE_END.split(text)
        if not CONTACT_DETAIL.search(sentence)
        and not any(detail in sentence.lower() for detail in details)
    )
