from io import BytesIO

from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject


def dictionary(**entries):
    named = {
        NameObject(f"/{key}"): NameObject(f"/{value}") if isinstance(value, str) else value
        for key, value in entries.items()
    }
    return DictionaryObject(named)


def pdf(*pages, password=None):
    """One line of text to a page."""
    writer, saved = PdfWriter(), BytesIO()
    font = dictionary(Type="Font", Subtype="Type1", BaseFont="Helvetica")
    for text in pages:
        page, content = writer.add_blank_page(595, 842), DecodedStreamObject()
        content.set_data(f"BT /F1 12 Tf 72 720 Td ({text}) Tj ET".encode())
        page[NameObject("/Resources")] = dictionary(Font=dictionary(F1=font))
        page.replace_contents(content)
    if password:
        writer.encrypt(password)
    writer.write(saved)
    return saved.getvalue()
