"""Talking to a page design through the API, with a scripted model."""

from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from tests.conversations.helpers import Talk

ANSWERS = {
    "Opening": {
        "headline": "Warm from the oven",
        "about": "Come in for something good to eat.",
        "cards": ["Loaves", "Cakes", "Pies"],
    },
    "Place": {"heading": "Good things", "kind": "practical"},
    "Line": {"line": "Come in and have a look."},
    "Rewording": {"new": "Oven warm"},
}


class PageTalk(Talk):
    def __init__(self, api, prompt=""):
        super().__init__(api, "page", prompt)

    def say(self, *phrases):
        for phrase in phrases:
            design = self.do("messages", message=phrase)
            assert design["turn"]["status"] == "done", design["turn"]
        return design

    def act(self, route, **body):
        response = self.api.post(f"{self.url}/{route}", body)
        assert response.status_code == 200, response.json()
        return response.json()

    @property
    def page(self):
        page = self.design["page"]
        return page["content"], page["style"]

    @property
    def scope(self):
        return self.design["scope"]

    @property
    def html(self):
        return self.api.get(f"{self.url}/page.html").content.decode()


def photo(name="shop.jpg", size=(40, 20), **saving):
    Image.new("RGB", size, "teal").save(data := BytesIO(), "JPEG", **saving)
    return SimpleUploadedFile(name, data.getvalue())
