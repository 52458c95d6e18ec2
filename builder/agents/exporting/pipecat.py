"""A voice agent as a Pipecat project, which is its way onto a phone line.

The project's code is the same for every agent. The author's words are only ever in its JSON.
"""

import json
import zipfile
from dataclasses import asdict
from io import BytesIO
from pathlib import Path

from builder.agents.exporting.files import left_behind, standalone
from builder.agents.planning.voice import voice_stack
from builder.agents.runtime.dialogue import wording
from builder.agents.runtime.dialogue.native import briefing
from builder.agents.shapes.capabilities import VoiceStack
from builder.agents.shapes.config import Config
from builder.agents.shapes.http import Http
from studio.errors import Invalid
from studio.text import quoted

AGENTS = Path(__file__).parent.parent
PROJECT = Path(__file__).with_name("pipecat_project")
CARRIED_ALONG = ("shapes", "tools")  # They import nothing of Django's.
PIPECAT = "1.15.0"
PROVIDERS = {
    "speech_to_speech": ("openai",),
    "speech_to_text": ("deepgram", "openai"),
    "language_model": ("openai",),
    "text_to_speech": ("elevenlabs", "openai"),
}


def project_zip(config: Config) -> bytes:
    archive = BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, text in project_files(config).items():
            packed.writestr(name, text)
    return archive.getvalue()


def project_files(config: Config) -> dict[str, str]:
    if config.type != "voice":
        raise Invalid("Only a voice agent can be exported as a Pipecat project.")
    config, notices = standalone(config), left_behind(config)
    stack = _complete(config.capabilities.voice)
    brief = {
        "instruction": briefing.standing_instruction(config),
        "greeting": wording.greeting(config),
        "offers": [asdict(offer) for offer in briefing.offers(config) if offer.name != "consult"],
        "stack": stack.model_dump(),
    }
    files = {path.name: path.read_text("utf-8") for path in PROJECT.glob("*.*") if path.is_file()}
    for path in (path for folder in CARRIED_ALONG for path in (AGENTS / folder).glob("*.py")):
        files[f"builder/agents/{path.parent.name}/{path.name}"] = path.read_text("utf-8")
    if notices:
        files["README.md"] += "\n## Left behind\n\n" + "".join(f"- {each}\n" for each in notices)
    return files | {
        "builder/__init__.py": "",
        "builder/agents/__init__.py": "",
        "agent.json": config.model_dump_json(indent=2),
        "briefing.json": json.dumps(brief, indent=2, ensure_ascii=False),
        "requirements.txt": _requirements(stack),
        ".env.example": _environment(config, stack),
    }


def _complete(stack: VoiceStack | None) -> VoiceStack:
    """The usual service stands in for each that the author has not named."""
    realtime = stack is not None and stack.speech_to_speech is not None
    usual = voice_stack("realtime" if realtime else "cascaded")
    named = {role: getattr(stack, role, None) for role in PROVIDERS if getattr(usual, role)}
    for role, service in named.items():
        if service and service.provider.lower() not in PROVIDERS[role]:
            raise Invalid(
                f"The export has no {role.replace('_', ' ')} by {quoted(service.provider)}. "
                f"Choose {' or '.join(PROVIDERS[role])}, then change services.py in the project."
            )
    return usual.model_copy(update={role: service for role, service in named.items() if service})


def _providers(stack: VoiceStack) -> list[str]:
    services = filter(None, (getattr(stack, role) for role in PROVIDERS))
    return sorted({service.provider.lower() for service in services})


def _requirements(stack: VoiceStack) -> str:
    extras = ",".join([*_providers(stack), "runner", "silero", "webrtc", "websocket"])
    others = ["httpx2", "pyjwt", "python-dateutil", "python-dotenv", "tzdata"]
    return "\n".join([f"pipecat-ai[{extras}]=={PIPECAT}", *others, ""])


def _environment(config: Config, stack: VoiceStack) -> str:
    connections = [tool.connection for tool in config.tools]
    secrets = {each.secret for each in connections if isinstance(each, Http) and each.secret}
    names = [f"{provider.upper()}_API_KEY" for provider in _providers(stack)]
    names += ["ELEVENLABS_VOICE_ID"] if "elevenlabs" in _providers(stack) else []
    names += [f"SECRET_{secret.upper()}" for secret in sorted(secrets)]
    names += ["TIME_ZONE", "IDENTITY_SECRET", "HANDOFF_URL"]
    return "".join(f"{name}=\n" for name in names)
