"""The browser's side of Whisper: finding pauses, and what happens when it is not ready."""

from base64 import b64encode

import numpy as np
import pytest
from playwright.sync_api import expect

from studio.voice import recogniser
from tests.browser.journey import button
from tests.browser.talking import Talker
from tests.voice.sounds import hiss, silence, speak, tone
from tests.voice.stand_ins import ScriptedWhisper

NO_RECOGNISER = "delete window.SpeechRecognition; delete window.webkitSpeechRecognition"
FIND_PHRASES = """async (encoded) => {
  const { FRAME, PauseFinder, RATE } = await import("/static/studio/voice/speech/pauses.js");
  const bytes = Uint8Array.from(atob(encoded), (character) => character.charCodeAt());
  const [sound, seconds] = [new Float32Array(bytes.buffer), []];
  const onPhrase = (samples) => seconds.push(samples.length / RATE);
  const finder = new PauseFinder({ onProgress() {}, onPhrase });
  for (let at = 0; at + FRAME <= sound.length; at += FRAME) finder.add(sound.slice(at, at + FRAME));
  return seconds;
}"""


@pytest.fixture(autouse=True)
def whisper(monkeypatch, settings):
    settings.WORK_RUNNER = "tests.conversations.helpers.IdleRunner"
    return ScriptedWhisper(monkeypatch)


def test_pauses_are_found_in_quiet_and_noisy_rooms(page):
    def phrases(*parts, noise=0):
        sound = np.concatenate([silence(1), *parts, silence(1.5)])
        sound += hiss(len(sound) / 16_000, noise)
        return page.evaluate(FIND_PHRASES, b64encode(sound.tobytes()).decode())

    page.goto("/")
    long, short = speak("We sell rye, and on Fridays, we sell cakes"), speak("No")
    for noise in (0, 0.005, 0.02):
        first, second = phrases(long, silence(1), short, noise=noise)
        assert first > len(long) / 16_000 - 0.3
        assert second < 1.5
        assert phrases(silence(2), tone(0.04), silence(2), noise=noise) == []

    assert len(phrases(hiss(20))) == 1  # A fan starts, and soon counts as the room.
    unbroken = phrases(*[tone(0.3), silence(0.1)] * 90)
    assert max(unbroken) <= 30
    assert sum(unbroken) >= 36


def test_whisper_takes_over_from_a_failing_recogniser(phone, owner, whisper, check):
    whisper.may_load.clear()
    whisper.phrases = ["A page for my bakery", "We sell rye"]
    talker = Talker(phone, owner, "speech.error = 'network'")
    talker.choose("browser")
    expect(talker.status).to_contain_text("116 of 290 MB")
    expect(phone.locator("#voice-progress")).to_have_attribute("value", "0.4")
    check(phone, "voice-downloading")
    whisper.may_load.set()
    expect(talker.status).to_contain_text("Whisper is listening now")

    whisper.may_answer.clear()
    phone.wait_for_timeout(400)
    phone.evaluate("speech.hum(2)")
    expect(talker.caption).to_have_text("so far …")
    phone.wait_for_timeout(1500)
    phone.evaluate("speech.hum(0.5)")
    talker.toggle.click()
    whisper.may_answer.set()
    expect(talker.messages).to_have_text(["A page for my bakery", "We sell rye"])
    assert phone.evaluate("speech.track.readyState") == "ended"
    samples, _ = whisper.clips[0]
    pitch = np.abs(np.fft.rfft(samples)).argmax() * 16_000 / len(samples)
    assert pitch == pytest.approx(440, abs=10)

    phone.reload()
    talker.toggle.click()
    expect(talker.status).to_contain_text("Listening with Whisper")
    assert phone.evaluate("speech.started") == 0


def test_whisper_does_not_hear_the_question(page, owner, whisper):
    talker = Talker(page, owner)
    talker.listen("whisper")
    talker.is_asked("A very long question? " * 20)
    expect(talker.status).to_contain_text("The microphone is paused")
    page.evaluate("speech.hum(0.5)")
    page.wait_for_timeout(1200)
    button(page, "Skip").click()
    expect(talker.status).to_contain_text("Listening")
    assert whisper.clips == []

    page.evaluate("speech.track.dispatchEvent(new Event('ended'))")
    expect(talker.status).to_have_text("The microphone was disconnected.")


def test_without_whisper_the_command_to_install_it_is_shown(phone, owner, monkeypatch, check):
    monkeypatch.setattr(recogniser, "EXTRA", ["not_installed"])
    talker = Talker(phone, owner, NO_RECOGNISER)
    talker.toggle.click()
    expect(phone.get_by_text("bin/install --voice", exact=True)).to_be_visible()
    check(phone, "voice-missing")


def test_each_failure_is_named_and_can_be_tried_again(page, owner, whisper):
    whisper.failure = ValueError("Not for the screen")
    talker = Talker(page, owner, NO_RECOGNISER)
    talker.toggle.click()
    expect(talker.status).to_have_text("Whisper could not start. The server's log says why.")

    whisper.failure = None
    for error, cause in [("NotAllowedError", "blocked"), ("NotFoundError", "No microphone")]:
        page.evaluate("name => speech.microphoneError = name", error)
        talker.toggle.click()
        expect(talker.status).to_contain_text(cause)
