"""A page design in a browser whose speech objects and microphone are stand-ins."""

from pathlib import Path

from django.db.models import F
from django.urls import reverse
from playwright.sync_api import expect

from sketch.models import Page
from sketch.scope import Question, Scope
from studio.conversations.designs import create_design
from studio.conversations.models import Design
from tests.browser.journey import button

STAND_INS = Path(__file__).with_name("speech.js").read_text()


class Talker:
    def __init__(self, page, member, before=""):
        self.page = page
        self.design, _ = create_design(type="page", prompt="", creation_key="k", actor=member)
        self.status, self.caption = page.locator("#voice-status"), page.locator("#voice-caption")
        self.box, self.toggle = page.locator("#message"), page.locator("#voice-toggle")
        self.messages = page.locator(".by-author .prose")
        page.add_init_script(f"{STAND_INS}\n{before}")
        page.route_web_socket("**/socket", lambda socket: None)  # The live server has none.
        page.goto(reverse("design", args=[self.design.pk]))

    def choose(self, recogniser="browser"):
        self.toggle.click()
        self.page.locator(f"[name=recogniser][value={recogniser}]").check()
        button(self.page, "Start listening").click()

    def listen(self, recogniser="browser"):
        self.choose(recogniser)
        expect(self.status).to_contain_text("Listening")

    def say(self, *phrases, final=True):
        script = "([all, final]) => all.forEach((words) => speech.session.hear(words, final))"
        self.page.evaluate(script, [list(phrases), final])

    def is_asked(self, text):
        """Open a question, or close it with None, and wait for the redraw."""
        scope = Scope(goal="a bakery", question=Question(text=text) if text else None)
        Page.objects.filter(design=self.design).update(scope=scope.model_dump(mode="json"))
        Design.objects.filter(pk=self.design.pk).update(revision=F("revision") + 1)
        self.design.refresh_from_db()
        self.page.dispatch_event("#listener", "catch-up")
        expect(self.page.locator("#revision")).to_have_value(str(self.design.revision))

    @property
    def spoken(self):
        said = self.page.evaluate("speech.said")
        assert not any(each["overheard"] for each in said)
        return [each["text"] for each in said]
