"""The entries that WhatsApp's Cloud API sends."""

from builder.records.inbox.formats.batch import (
    Batch,
    Json,
    described,
    identifier,
    line,
    moment,
    part,
    parts,
    text,
)
from builder.records.inbox.models import Message
from studio.text import counted

MEDIA = {
    "image": "Photo",
    "video": "Video",
    "audio": "Audio",
    "document": "Document",
    "sticker": "Sticker",
}
IGNORED = {
    "reaction": "reaction",
    "system": "other event",
    "edit": "edit",
    "revoke": "deletion",
    "request_welcome": "other event",
}


def read_entry(entry: Json, batch: Batch) -> None:
    for change in parts(entry.get("changes")):
        value = part(change, "value")
        if change.get("field") != "messages":
            batch.ignored["own message" if "message_echoes" in value else "other event"] += 1
            continue
        batch.ignored["receipt"] += len(parts(value.get("statuses")))
        contacts = {
            id: contact
            for contact in parts(value.get("contacts"))
            for key in ("wa_id", "user_id")
            if (id := identifier(contact.get(key)))
        }
        for sent in parts(value.get("messages")):
            _read_message(sent, _sender(sent, contacts, value), value, batch)


def _sender(sent: Json, contacts: dict[str, Json], value: Json) -> Json:
    for key in ("from", "from_user_id"):
        if contact := contacts.get(identifier(sent.get(key))):
            return contact
    # A number and its WhatsApp id can differ. With one of each, they still belong together.
    listed = parts(value.get("contacts"))
    return listed[0] if len(listed) == len(value["messages"]) == 1 else {}


def _read_message(sent: Json, contact: Json, value: Json, batch: Batch) -> None:
    number = identifier(sent.get("from")) or identifier(contact.get("wa_id"))
    # Someone who has a user name may come without their number, and with only this.
    user = identifier(sent.get("from_user_id")) or identifier(contact.get("user_id"))
    if ignored := IGNORED.get(text(sent.get("type"))):
        batch.ignored[ignored] += 1
    elif not (text(sent.get("id")) and (number or user)):
        batch.ignored["unreadable event"] += 1
    else:
        profile = part(contact, "profile")
        message = Message(
            source="WhatsApp",
            provider_id=f"whatsapp:{number or user}",
            alias=f"whatsapp:{user}" if user and number else "",
            name=line(profile.get("name")) or line(profile.get("username")),
            phone=_phone(number),
            account=_phone(line(part(value, "metadata").get("display_phone_number"))),
            text=_words(sent),
            sent_at=moment(sent.get("timestamp")),
        )
        batch.messages.append((f"whatsapp {text(sent['id'])}", message))


def _phone(number: str) -> str:
    return f"+{number}" if number.isdecimal() else number


def _words(sent: Json) -> str:
    kind = text(sent.get("type"))
    body = part(sent, kind)
    if kind in MEDIA:
        label = "Voice message" if body.get("voice") else MEDIA[kind]
        return described(label, body.get("filename"), body.get("caption"))
    match kind:
        case "text":
            return text(body.get("body"))
        case "button":
            return described("Button", body.get("text"))
        case "interactive":
            reply = part(body, text(body.get("type")))
            return described("Reply", reply.get("title") or reply.get("body"))
        case "location":
            return described(
                "Location", *map(body.get, ["name", "address", "latitude", "longitude"])
            )
        case "contacts":
            names = [part(card, "name").get("formatted_name") for card in parts(sent.get(kind))]
            return described("Contact card", *names)
        case "order":
            products = counted(len(parts(body.get("product_items"))), "product")
            return described("Order", products, body.get("text"))
    return described("Unsupported message")
