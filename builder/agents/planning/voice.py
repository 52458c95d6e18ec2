"""The three starting choices of voice technology, and the services that each stands for."""

from builder.agents.shapes.capabilities import Service, VoiceStack
from studio.questions import Answered, Option, Question

PRESET = "voice_stack"
OPTIONS = [
    Option(
        value="realtime",
        label="Experience first: GPT-Live. Quick and expressive, and costs more",
    ),
    Option(
        value="cascaded",
        label="Cost and control first: Deepgram, a text model and ElevenLabs. A little slower",
    ),
    Option(value="own", label="Our preferred platform, or help me choose"),
]


def voice_stack_question(question_id: str = PRESET, prompt: str = "") -> Question:
    return Question(
        id=question_id,
        label="Voice",
        prompt=prompt or "What matters most in the voice technology?",
        type="single",
        options=OPTIONS,
        allow_other=True,
    )


def voice_stack(choice: str = "cascaded", preference: str = "") -> VoiceStack:
    """Providers are named as Pipecat's service packages are."""
    if choice == "realtime":
        return VoiceStack(
            choice="realtime",
            speech_to_speech=Service(provider="openai", model="gpt-live-1"),
            language_model=Service(provider="openai", model="gpt-5.4-mini"),  # It runs the tools.
            preference=preference,
        )
    return VoiceStack(
        choice="own" if choice == "own" else "cascaded",
        speech_to_text=Service(provider="deepgram", model="nova-3-general"),
        language_model=Service(provider="openai", model="gpt-5.4-mini"),
        text_to_speech=Service(provider="elevenlabs", model="eleven_flash_v2_5"),
        preference=preference,
    )


def stack_answered(answer: Answered) -> VoiceStack:
    """An author who is unsure starts with the stack that checks each reply before it is spoken."""
    if answer.chosen:
        return voice_stack(answer.chosen[0].value, answer.text)
    return voice_stack("own" if answer.text else "cascaded", answer.text)
