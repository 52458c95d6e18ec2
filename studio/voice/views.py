"""Whisper's routes. Audio is read, transcribed and dropped."""

import re
from dataclasses import asdict

from django.http import HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from studio.errors import Invalid
from studio.pages import MemberRequest, member_required
from studio.voice import audio
from studio.voice.recogniser import recogniser

LANGUAGE_TAG = re.compile(r"([a-z]{2,3})(-[a-z0-9]{1,8}){0,4}")


@require_http_methods(["GET", "POST"])
@never_cache
@member_required
def model(request: MemberRequest) -> HttpResponse:
    request.member.require_editor()
    if request.method == "POST":
        recogniser.prepare()
    return JsonResponse(asdict(recogniser.status()))


@require_POST
@member_required
def transcribe(request: MemberRequest) -> HttpResponse:
    """Not async on purpose: Django gives each such request a thread, off the event loop."""
    request.member.require_editor()
    tag = LANGUAGE_TAG.fullmatch(request.GET.get("language", "en").lower())
    if tag is None:
        raise Invalid("The language must be a tag such as en or pt-BR.")
    samples = audio.read_clip(request.read(audio.MAX_BYTES + 1))
    text = recogniser.transcribe(samples, tag[1], draft="draft" in request.GET)
    return JsonResponse({"text": text})
