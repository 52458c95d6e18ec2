"""The entries that Messenger and Instagram send. They have one shape, and name nobody."""

from builder.records.inbox.formats.batch import (
    Batch,
    Json,
    described,
    identifier,
    moment,
    part,
    parts,
    text,
)
from builder.records.inbox.models import Message

ATTACHMENTS = {
    "image": "Photo",
    "video": "Video",
    "audio": "Audio",
    "file": "Document",
    "sticker": "Sticker",
    "location": "Location",
    "fallback": "Link",
    "share": "Post",
    "post": "Post",
    "ig_post": "Post",
    "reel": "Reel",
    "ig_reel": "Reel",
    "story_mention": "Mention in a story",
    "appointment_booking": "Appointment",
}
IGNORED = {"read": "receipt", "delivery": "receipt", "reaction": "reaction", "message_edit": "edit"}


def read_entry(entry: Json, source: str, batch: Batch) -> None:
    # Messages come on `standby` while another app, such as Meta's own inbox, is answering.
    events = [*parts(entry.get("messaging")), *parts(entry.get("standby"))]
    for change in parts(entry.get("changes")):
        events.append(part(change, "value") if change.get("field") == "messages" else {})
    for event in events:
        if ignored := _reason_to_ignore(event):
            batch.ignored[ignored] += 1
            continue
        sender = identifier(part(event, "sender").get("id"))
        message = Message(
            source=source,
            provider_id=f"{source.lower()}:{sender}",
            account=identifier(part(event, "recipient").get("id")),
            text=_words(event),
            sent_at=moment(event.get("timestamp")),
        )
        sent = part(event, "message") or part(event, "postback")
        id = text(sent.get("mid")) or text(event.get("timestamp"))  # Older postbacks have no id.
        batch.messages.append((f"{message.provider_id} {id}", message))


def _reason_to_ignore(event: Json) -> str:
    message = part(event, "message")
    if message.get("is_echo"):
        return "own message"
    if message.get("is_deleted"):
        return "deletion"
    if not (message or part(event, "postback")):
        return next((IGNORED[key] for key in event if key in IGNORED), "other event")
    return "" if identifier(part(event, "sender").get("id")) else "unreadable event"


def _words(event: Json) -> str:
    if postback := part(event, "postback"):
        return described("Button", postback.get("title"))
    message = part(event, "message")
    # A sticker may come twice, once as an image.
    labels = dict.fromkeys(map(_label, parts(message.get("attachments"))))
    words = text(message.get("text"))
    if labels:
        return described(", ".join(labels), words)
    return words or described("Unsupported message")


def _label(attachment: Json) -> str:
    if part(attachment, "payload").get("sticker_id"):
        return "Sticker"
    return ATTACHMENTS.get(text(attachment.get("type")), "Attachment")
