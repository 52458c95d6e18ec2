"""The template file: one versioned JSON document, for export, import and the starters."""

import json
from typing import IO, Any, Literal

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from catalog.content import Content
from catalog.models import Template
from studio.errors import Invalid, TooLarge
from studio.text import quoted

FORMAT = "sayso-template"
VERSION = 1
MAX_BYTES = 2_000_000
MAX_PROBLEMS_SHOWN = 5


class TemplateFile(BaseModel):
    """A template as one file."""

    model_config = ConfigDict(strict=True)

    format: Literal["sayso-template"]
    version: Literal[1] = Field(description="Of the file format, not of the template.")
    kind: str
    slug: str = Field(pattern=r"^[a-z0-9][a-z0-9-]*$", max_length=80)
    name: str
    category: str = ""
    description: str = ""
    plan: dict[str, Any]
    guide: dict[str, Any] = {}

    def content(self) -> Content:
        return Content(self.kind, self.name, self.category, self.description, self.plan, self.guide)


def read_file(stream: IO[bytes]) -> TemplateFile:
    """Check the file's envelope. Its plan is checked by its kind, when it is stored."""
    raw = stream.read(MAX_BYTES + 1)
    if len(raw) > MAX_BYTES:
        raise TooLarge(f"The file is larger than the limit of {MAX_BYTES // 10**6} MB.")
    document = _parse(raw)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Invalid(f"This is not a Sayso template: its “format” must be “{FORMAT}”.")
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise Invalid(f"The file's “version” must be {VERSION}, not {quoted(json.dumps(version))}.")
    if version > VERSION:
        raise Invalid(
            f"The file was made by a newer Sayso: its version is {str(version)[:20]}, and this "
            f"Sayso reads version {VERSION}. Update Sayso, then import it again.",
            code="newer_file",
        )
    try:
        return TemplateFile.model_validate(document)
    except ValidationError as error:
        raise malformed("The file", error) from None


def write_file(content: Content, slug: str) -> bytes:
    file = TemplateFile(format="sayso-template", version=1, slug=slug, **vars(content))
    return (json.dumps(file.model_dump(), ensure_ascii=False, indent=2) + "\n").encode()


def download(template: Template) -> HttpResponse:
    """The file holds nothing of who shared the template, or from where."""
    response = HttpResponse(write_file(Content.of(template), template.series), "application/json")
    disposition = content_disposition_header(True, f"{template.slug}.json")
    response["Content-Disposition"] = disposition or "attachment"
    return response


def malformed(what: str, error: ValidationError) -> Invalid:
    problems = [
        f"{quoted('.'.join(map(str, problem['loc'])))}: {problem['msg']}"
        for problem in error.errors()[:MAX_PROBLEMS_SHOWN]
    ]
    return Invalid(f"{what} is malformed. {'. '.join(problems)}.")


def _parse(raw: bytes) -> Any:
    if not raw.strip():
        raise Invalid("The file is empty.")
    try:
        return json.loads(raw, parse_constant=_refuse_constant)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise Invalid(f"The file is not valid JSON. {error.msg}: {place}.") from None
    except UnicodeDecodeError:
        raise Invalid("The file is not text. A template is a JSON file, in UTF-8.") from None
    except RecursionError:
        raise Invalid("The file is nested too deeply to be a template.") from None
    except ValueError:
        raise Invalid("The file holds a number that is too long to read.") from None


def _refuse_constant(name: str) -> None:
    raise Invalid(f"The file is not valid JSON: {name} is not a number.")
