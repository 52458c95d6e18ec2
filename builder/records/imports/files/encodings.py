"""Telling how a text file is encoded."""

import codecs
import re
from typing import IO

from charset_normalizer import from_bytes

CHUNK = 1024 * 1024
MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "cp1252": "Western European (Windows)",
    "mac_roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
    "cp1250": "Central European",
    "cp1251": "Cyrillic (Windows)",
    "koi8_r": "Cyrillic (KOI8)",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp874": "Thai",
    "cp932": "Japanese (Shift JIS)",
    "euc_jp": "Japanese (EUC)",
    "gb18030": "Chinese, simplified",
    "cp950": "Chinese, traditional",
    "cp949": "Korean",
}
LATIN = ("cp1252", "cp1250", "mac_roman", "cp1254", "cp850", "cp1257")
# What text in the wrong Latin code page looks like: a symbol against a letter, a capital after a
# small letter, or a letter that hardly any language uses. “Ram—n” is garbled; “called—no” is not.
GARBLED = re.compile(
    r"[^\W\d_][^\w\s\x00-\x7f’”“»«…–—°®™´]|[^\w\s\x00-\x7f’‘“„«»¿¡–—•…°£€´][^\W\d_]"
    r"|[a-zß-ÿ][À-ÞŒŠŽŸĀ-ſ](?<![ăąćčďđęěğıłľńňőřśşšţťůűźżžœ])|[a-z][³¹¼½¾][a-z]"
    r"|[a-z](?!(?<=[a-z]{3})—[a-z]{2})[”“–—][a-z]|(?<![a-z])…[^\W\d_]"
    r"|[ƒˆ˜þðýÿ\ufffd]|\b[ŽŸ]\w*[ŽŸ]"
)


def detect(stream: IO[bytes]) -> tuple[str, bool]:
    """The encoding, and whether it is a guess."""
    start = stream.read(4096)
    for mark, encoding in MARKS:
        if start.startswith(mark):
            return encoding, False
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 16 and min(even, odd) < max(even, odd) / 4:
        return ("utf-16-le" if odd > even else "utf-16-be"), False
    stream.seek(0)
    decoder = codecs.getincrementaldecoder("utf-8")()
    while True:
        chunk = stream.read(CHUNK)
        try:
            decoder.decode(chunk, final=not chunk)
        except UnicodeDecodeError:
            return ("utf-8", False) if start.startswith(codecs.BOM_UTF8) else (_guess(chunk), True)
        if not chunk:
            return "utf-8", False


def _guess(chunk: bytes) -> str:
    cells = [cell for cell in re.split(rb"[\r\n\t,;]", chunk) if not cell.isascii()]
    sample = b" ".join(cells[:2000])
    as_utf8 = sample.decode("utf-8", "replace")
    # Mostly UTF-8: it is damaged, and any other reading would garble the rest.
    if len(re.findall("[^\x00-\x7f\ufffd]", as_utf8)) > 2 * as_utf8.count("\ufffd"):
        return "utf-8"
    # Other scripts come in runs of high bytes, where Latin has an accent here and there.
    in_runs = sum(map(len, re.findall(rb"[\x80-\xff]{3,}|(?:[\x80-\xff][@-~]){3,}", sample)))
    if in_runs > len(re.findall(rb"[\x80-\xff]", sample)) / 3:
        others = [name for name in ENCODINGS if name not in LATIN]
        if best := from_bytes(sample, cp_isolation=others).best():
            return best.encoding
    return min(LATIN, key=lambda name: len(GARBLED.findall(sample.decode(name, "replace"))))
