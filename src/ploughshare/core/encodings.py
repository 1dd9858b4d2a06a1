"""Unicode text, in whichever form an editor, a spreadsheet or a shell has saved it."""

import codecs

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_PIECE = 2**16


def wide_encoding(content: bytes) -> str | None:
    """UTF-16 or UTF-32, told by a mark or by where the zero bytes fall."""
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    start = content[:_PIECE]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if abs(even - odd) * 16 > len(start):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def as_utf8(content: bytes) -> memoryview:
    """With no byte-order mark. Raises UnicodeError if wide text is damaged."""
    if wide := wide_encoding(content):
        # Piece by piece, since as one string a large file could take twice its size again.
        pieces = (content[at : at + _PIECE] for at in range(0, len(content), _PIECE))
        content = b"".join(text.encode() for text in codecs.iterdecode(pieces, wide))
    return memoryview(content)[len(codecs.BOM_UTF8) * content.startswith(codecs.BOM_UTF8) :]
