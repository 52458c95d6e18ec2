"""What forms are usually for: the words that people and tables use, and what the form then says."""

from dataclasses import dataclass

from sketch.understanding.words import key_words


@dataclass(frozen=True)
class Purpose:
    words: str
    title: str
    button: str
    thanks: str

    def is_in(self, text: str) -> bool:
        return bool(key_words(self.words) & key_words(text))


ENQUIRY = Purpose(
    "enquiry enquire inquiry lead prospect contact message question request quote touch callback",
    "Send us a message",
    "Send",
    "Thank you. We have your details, and will be in touch.",
)
PURPOSES = (
    Purpose(
        "booking appointment reservation reserve schedule",
        "Book online",
        "Send request",
        "Thank you. We have your request, and will be in touch to confirm it.",
    ),
    Purpose(
        "order preorder",
        "Order online",
        "Send order",
        "Thank you. We have your order, and will be in touch to confirm it.",
    ),
    Purpose(
        "sign signup register registration enrol enrolment join member membership subscribe "
        "subscriber newsletter mailing waitlist waiting rsvp attendee volunteer",
        "Sign up",
        "Sign up",
        "Thank you for signing up.",
    ),
    Purpose(
        "apply application applicant candidate",
        "Apply",
        "Apply",
        "Thank you. We have your application.",
    ),
    Purpose(
        "feedback review survey testimonial",
        "Tell us what you think",
        "Send",
        "Thank you for telling us.",
    ),
    ENQUIRY,
)


def purpose_of(text: str) -> Purpose | None:
    return next((purpose for purpose in PURPOSES if purpose.is_in(text)), None)
