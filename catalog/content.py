"""What a template holds, apart from where it came from and how far its review has got."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import Any, Self

from catalog.kinds import kind_named
from catalog.models import MAX_CATEGORY, MAX_DESCRIPTION, MAX_NAME, Template
from studio.errors import Invalid
from studio.text import UNSTORABLE, clean_text

DEFAULT_CATEGORY = "Other"


@dataclass(frozen=True)
class Content:
    kind: str
    name: str
    category: str
    description: str
    plan: dict[str, Any]
    guide: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, template: Template) -> Self:
        return cls(
            kind=template.kind,
            name=template.name,
            category=template.category,
            description=template.description,
            plan=template.plan,
            guide=template.guide,
        )

    @property
    def digest(self) -> str:
        return hashlib.sha256(json.dumps(asdict(self), sort_keys=True).encode()).hexdigest()

    def checked(self) -> "Content":
        """The content as it will be stored, or a refusal that names what is wrong with it."""
        name = _one_line(self.name, "The template's name", MAX_NAME, required=True)
        category = _one_line(self.category, "The category", MAX_CATEGORY) or DEFAULT_CATEGORY
        description = clean_text(
            self.description, what="The description", limit=MAX_DESCRIPTION, required=False
        )
        plan, guide = kind_named(self.kind).check(self.plan, self.guide)
        if found := UNSTORABLE.search("".join(_texts_in([plan, guide]))):
            raise Invalid(
                f"The template holds a character that cannot be stored (U+{ord(found[0]):04X})."
            )
        category = category[0].upper() + category[1:]
        return Content(self.kind, name, category[:MAX_CATEGORY], description, plan, guide)

    def as_template(self, **more: Any) -> Template:
        """A new version with this content, not yet saved."""
        return Template(
            kind=self.kind,
            name=self.name,
            category=self.category,
            description=self.description,
            body=json.dumps({"plan": self.plan, "guide": self.guide}, ensure_ascii=False),
            digest=self.digest,
            **more,
        )


def _one_line(text: str, what: str, limit: int, *, required: bool = False) -> str:
    return clean_text(" ".join(text.split()), what=what, limit=limit, required=required)


def _texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from _texts_in([*value, *value.values()])
    elif isinstance(value, list):
        for item in value:
            yield from _texts_in(item)
