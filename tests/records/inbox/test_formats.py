"""What each provider sends is read as its published format means it."""

import json
from copy import deepcopy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from builder.records.inbox.formats import meta
from tests.records.inbox.helpers import NOON, NUMBER, event, page, text, whatsapp


def read(sent):
    return meta.read({}, json.dumps(sent).encode())


def only(sent):
    [(_, message)] = read(sent).messages
    return message


@pytest.mark.parametrize(
    ("kind", "body", "expected"),
    [
        ("image", {"id": "1", "caption": "The leak"}, "[Photo] The leak"),
        ("audio", {"id": "1", "voice": True}, "[Voice message]"),
        ("document", {"filename": "plan.pdf"}, "[Document] plan.pdf"),
        (
            "location",
            {"latitude": 51.5, "longitude": 0, "name": "Pier"},
            "[Location] Pier, 51.5, 0",
        ),
        ("contacts", [{"name": {"formatted_name": "Ada"}}], "[Contact card] Ada"),
        ("button", {"text": "Yes", "payload": "Y"}, "[Button] Yes"),
        ("interactive", {"type": "list_reply", "list_reply": {"title": "Noon"}}, "[Reply] Noon"),
        ("order", {"product_items": [{}, {}], "text": "Soon"}, "[Order] 2 products, Soon"),
        ("hologram", {}, "[Unsupported message]"),
    ],
)
def test_a_whatsapp_message_that_is_not_text_is_described(kind, body, expected):
    assert only(whatsapp(text(type=kind, text=None, **{kind: body}))).text == expected


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ({"message": {"mid": "1", "text": "Hi"}}, "Hi"),
        (
            {"message": {"mid": "1", "text": "This", "attachments": [{"type": "image"}]}},
            "[Photo] This",
        ),
        ({"message": {"mid": "1", "is_unsupported": True}}, "[Unsupported message]"),
        ({"postback": {"title": "Get started", "payload": "GO"}}, "[Button] Get started"),
    ],
)
def test_messenger_is_read_on_either_channel(content, expected):
    for channel in ("messaging", "standby"):
        message = only(page(event(**content), channel=channel))
        assert (message.text, message.sent_at.timestamp()) == (expected, NOON)


@pytest.mark.parametrize(
    ("sent", "kind"),
    [
        (whatsapp(statuses=[{"id": "wamid.9", "status": "read"}]), "receipt"),
        (whatsapp(text(type="reaction", reaction={"emoji": "👍"})), "reaction"),
        (page(event(message={"mid": "1", "text": "Ours", "is_echo": True})), "own message"),
        (page(event(message={"mid": "1", "is_deleted": True}), product="instagram"), "deletion"),
        (page(event(read={"watermark": 1})), "receipt"),
        (page(event(delivery={"mids": ["1"]})), "receipt"),
        (page(event(reaction={"mid": "1", "action": "react"})), "reaction"),
        ({"object": "user", "entry": [{}]}, "other event"),
    ],
)
def test_what_is_no_customers_message_is_ignored(sent, kind):
    batch = read(sent)

    assert (batch.messages, +batch.ignored) == ([], {kind: 1})


def test_each_sender_in_a_batch_gets_their_own_name():
    contacts = [
        {"wa_id": "2", "profile": {"name": "Bo"}},
        {"wa_id": NUMBER, "profile": {"name": "Al"}},
    ]
    messages = text(), text(id="b", **{"from": "2"}), text(id="c", **{"from": "3"})

    batch = read(whatsapp(*messages, contacts=contacts))

    assert [message.name for _, message in batch.messages] == ["Al", "Bo", ""]


def places_in(value):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else []
    )
    return [place for key in keys for place in [(value, key), *places_in(value[key])]]


ODD = [None, True, -1, 1e400, "", "nan", "a\x00\ud800", "9" * 500, [], [[]], [{}], {}, {"id": {}}]
SAMPLES = [
    whatsapp(text(), text(type="interactive", interactive={"type": "x", "x": {"title": "A"}})),
    page(event(message={"mid": "1", "attachments": [{"type": "image", "payload": {}}]})),
]


@settings(max_examples=100)
@given(st.data())
def test_no_shape_of_delivery_breaks_the_reader(data):
    sent = deepcopy(data.draw(st.sampled_from(SAMPLES)))
    places = places_in(sent)
    holder, key = places[data.draw(st.integers(0, len(places) - 1))]
    holder[key] = data.draw(st.sampled_from(ODD))

    for id, message in read(sent).messages:
        assert b"\x00" not in f"{id}{message.text}{message.name}{message.account}".encode()
        assert 0 < len(message.provider_id.partition(":")[2]) <= 200
