"""Reads the editor's form from a page, as a browser would send it."""

from collections import defaultdict
from html.parser import HTMLParser


class FormReader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.sent = defaultdict(list)
        self.inside, self.templates = False, 0
        self.select = self.textarea = None

    def handle_starttag(self, tag, attrs):
        has = dict(attrs)
        self.inside |= has.get("id") == "part"
        self.templates += tag == "template"
        if not self.inside or self.templates:
            return
        if tag == "input" and (has.get("type") != "checkbox" or "checked" in has):
            self.sent[has["name"]].append(has.get("value", "on"))
        elif tag == "select":
            self.select = has["name"]
        elif tag == "option" and self.select and ("selected" in has or not self.sent[self.select]):
            self.sent[self.select] = [has["value"]]
        elif tag == "textarea":
            self.textarea = has["name"]
            self.sent[self.textarea] = [""]

    def handle_data(self, data):
        if self.textarea:
            self.sent[self.textarea][0] += data.removeprefix("\n").replace("\n", "\r\n")

    def handle_endtag(self, tag):
        self.templates -= tag == "template"
        self.inside &= tag != "form"
        self.textarea = None
        self.select = None if tag == "select" else self.select


def form_in(response):
    reader = FormReader()
    reader.feed(response.text)
    return dict(reader.sent)


def edit(client, url, changes=None):
    return client.post(url, form_in(client.get(url)) | (changes or {}))


def config_of(agent):
    agent.refresh_from_db()
    return agent.draft.config
