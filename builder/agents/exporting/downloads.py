"""The files that pages and the API both hand out."""

from io import BytesIO

from django.http import FileResponse
from django.utils.text import slugify

from builder.agents.access import access_draft
from builder.agents.exporting.files import export_agent
from builder.agents.exporting.pipecat import project_zip
from builder.agents.models import Agent, Draft
from studio.errors import Invalid
from studio.text import quoted


def as_json(agent: Agent, revision: str) -> FileResponse:
    draft = _draft(agent, revision)
    content = export_agent(agent, draft).model_dump_json(indent=2).encode()
    return _download(content, agent, f"{draft.revision}.json")


def as_pipecat(agent: Agent, revision: str) -> FileResponse:
    draft = _draft(agent, revision)
    return _download(project_zip(draft.config), agent, f"{draft.revision}-pipecat.zip")


def _draft(agent: Agent, revision: str) -> Draft:
    if revision and not (revision.isdecimal() and len(revision) < 10):
        raise Invalid(f"{quoted(revision)} is not the number of a revision.")
    return access_draft(agent, int(revision or agent.revision))


def _download(content: bytes, agent: Agent, ending: str) -> FileResponse:
    name = f"{slugify(agent.name)[:60] or 'agent'}-{ending}"
    return FileResponse(BytesIO(content), as_attachment=True, filename=name)
