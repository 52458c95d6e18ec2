"""Codes and phone numbers that are read out to an agent, one character at a time."""

JOINED = {
    "Where is my order A 1, 0, 0, 1?": "Where is my order A1001?",
    "It is B, K, four two seven.": "It is BK427.",
    "B-K-4-2-7": "BK427",
    "Order A1 0 0 1 please": "Order A1001 please",
    "Oh, 7, 7, zero zero 9 zero zero 1, 2, 3": "07700900123",
    "Oh, 1, 0, 0, 1.": "Oh, 1001.",
}
LEFT = ["Sizes 6, 7, 8", "A table for 2 at 7.30", "$1,000,000", "I need one or two", "1, 2, 3, 40"]


def test_spelled_characters_are_joined_and_other_numbers_are_left(open_page):
    page = open_page()
    page.goto("/chat/missing")

    heard = page.evaluate(
        """async (texts) => {
            const { joinSpelled } = await import("/static/studio/voice/speech/spelling.js");
            return texts.map(joinSpelled);
        }""",
        [*JOINED, *LEFT],
    )

    assert heard == [*JOINED.values(), *LEFT]
