"""What each text is called while it is edited. Visitors never see these."""

LABELS = {
    "hero": {
        "name": "Name",
        "headline": "Headline",
        "tagline": "Introduction",
        "audience": "Who it is for",
        "button": "Button",
    },
    "section": {"title": "Section title", "text": "Section text"},
    "cards": {"title": "Card title", "text": "Card text"},
    "prices": {"title": "What is sold", "value": "Price", "text": "Description"},
    "hours": {"title": "Days", "value": "Times"},
    "faq": {"title": "Question", "text": "Answer"},
    "pictures": {"title": "Caption", "text": "What the picture shows"},
    "contact": {"title": "Label", "value": "Contact detail"},
    "form": {"button": "Button", "thanks": "Thank-you"},
    "field": {"title": "Label", "text": "Hint"},
    "column": {"title": "Column heading"},
    "assistant": {"button": "Chat button"},
}


def label_of(kind: str, field: str) -> str:
    """Empty for a part that this kind of section does not use."""
    return LABELS.get(kind, {}).get(field, "")
