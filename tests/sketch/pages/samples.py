"""Pages of several trades, lengths and scripts."""

import io

from PIL import Image

from sketch.content import Content, Hero, Item, Section


def section(kind, title, *rows, text=""):
    fields = {"cards": ("title", "text"), "faq": ("title", "text")}.get(
        kind, ("title", "value", "channel" if kind == "contact" else "text")
    )
    items = [Item(**dict(zip(fields, row, strict=False))) for row in rows]
    return Section(kind=kind, title=title, text=text, items=items)


def florist():
    hero = Hero(
        name="Wild Stem",
        headline="Flowers that look just picked",
        tagline="Seasonal bouquets, tied by hand each morning and delivered across town by bike.",
        audience="For weddings, birthdays and ordinary Tuesdays",
        button="Order a bouquet",
    )
    about = "We grow what we can and buy the rest from farms nearby, so no two weeks look alike."
    sections = [
        section("text", "About us", text=about),
        section(
            "cards",
            "What we do",
            ("Bouquets", "Loose, scented and wrapped in paper."),
            ("Weddings", "From one buttonhole to a whole marquee, planned with you."),
            ("Workshops", "An evening at the bench, with all the stems you can carry."),
        ),
        section(
            "prices",
            "Prices",
            ("Posy", "£18", "A jam jar's worth."),
            ("Hand-tied bouquet", "£35", "Our favourite of the week."),
            ("Monthly subscription", "from £60"),
        ),
        section(
            "hours",
            "Opening hours",
            ("Monday to Friday", "9am to 6pm"),
            ("Saturday", "9am to 4pm"),
            ("Sunday", "Closed"),
        ),
        section(
            "faq",
            "Questions",
            ("Do you deliver on the same day?", "Yes, if you order before noon."),
            ("Can I choose the colours?", "Tell us what you like and we will get close."),
        ),
        section(
            "contact",
            "Get in touch",
            ("Phone", "020 7946 0123", "phone"),
            ("Email", "hello@wildstem.example", "email"),
            ("Address", "14 Mill Lane, Lewes", "address"),
        ),
    ]
    return Content(hero=hero, sections=sections)


def first_draft():
    hero = Hero(headline="Dog rescue", tagline="Meet the dogs who are waiting for a home.")
    cards = section("cards", "How to help", ("Adopt",), ("Foster",), ("Volunteer",), ("Donate",))
    return Content(hero=hero, sections=[cards, section("contact", "Contact", text="Say hello.")])


def arabic():
    hero = Hero(
        name="مخبز الياسمين",
        headline="خبز طازج كل صباح",
        tagline="نخبز على الحطب ونوصل إلى باب بيتك.",
        button="اتصل بنا",
    )
    sections = [
        section("prices", "الأسعار", ("كعك بالسمسم", "٥ دراهم"), ("مناقيش زعتر", "12 AED")),
        section("contact", "تواصل معنا", ("الهاتف", "+971 4 555 0123", "phone")),
    ]
    return Content(language="ar", hero=hero, sections=sections)


def crowded():
    """Twenty of everything, with a word that is wider than a phone."""
    word = "Donaudampfschifffahrtsgesellschaftskapitänsmütze"
    line = f"{word} and a good many more words after it"
    hero = Hero(name=word, headline=f"{line}, {line}", tagline=line, audience=line, button=line)
    rows = [(word, line), *[(f"Number {n}", f"£{n}.50") for n in range(19)]]
    kinds = ("cards", "prices", "hours", "faq", "contact")
    sections = [section(kind, line, *rows, text=line) for kind in kinds]
    return Content(hero=hero, sections=[*sections, section("text", "", text=f"{line}\n\n" * 5)])


def photograph(colour="teal", size=(1200, 800)):
    file = io.BytesIO()
    Image.new("RGB", size, colour).save(file, "JPEG")
    return file.getvalue()
