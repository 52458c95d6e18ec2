"""Synthesised speech, as Chromium's microphone, through real Whisper into a real page design."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser import journey
from tests.browser.conftest import find_chromium
from tests.browser.journey import button
from tests.browser.test_page_studio import Writer
from tests.installation import installed
from tests.voice.sounds import hiss, noises, silence, speak, wav

FIRST_RUN_MS = 10 * 60_000  # It downloads the model.


@pytest.fixture
def browser(browser, tmp_path):
    parts = [silence(2), speak("I want a page for my bakery"), silence(1.5), noises()["beep"]]
    sound = np.concatenate([*parts, silence(1), speak("Make it blue"), silence(2)])
    recording = tmp_path / "microphone.wav"
    recording.write_bytes(wav(sound + hiss(len(sound) / 16_000, 0.002)))
    flags = [
        "--use-fake-ui-for-media-stream",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-audio-capture={recording}%noloop",
    ]
    chromium = browser.browser_type.launch(executable_path=find_chromium(), args=flags)
    yield chromium
    chromium.close()


@pytest.mark.real_model
def test_a_page_takes_shape_from_speech(tmp_path, open_page, check):
    with Writer() as model, installed(tmp_path, HF_HUB_OFFLINE="0", **model.environment) as sayso:
        page = open_page(base_url=sayso.url)
        page.add_init_script("window.SpeechRecognition = window.webkitSpeechRecognition = null")
        journey.create_first_account(page, sayso)
        with sayso.api("owner@example.com") as api:
            design = api.post("/designs", json={"type": "page", "creation_key": "k"}).json()
        page.goto(f"/designs/{design['id']}")
        button(page, "Talk").click()
        status = page.locator("#voice-status")
        expect(status).to_have_text(re.compile("Listening|could not"), timeout=FIRST_RUN_MS)
        expect(status).to_have_text("Listening with Whisper")

        said = [re.compile(words, re.I) for words in ("page for my bakery", "make it blue")]
        expect(page.locator(".by-author .prose")).to_have_text(said, timeout=120_000)
        expect(page.locator("#scope")).to_contain_text("bakery")
        expect(page.locator(".by-sayso").last).to_contain_text("blue")
        check(page, "real-speech")
        page.close()
