"""From a file's bytes to its text."""

import codecs
from collections.abc import Collection

_UNICODE = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be"
WESTERN = (*_UNICODE.split(), "cp1252")
_OTHERS = "cp1250 mac-roman cp1251 koi8-r cp866 cp1253 cp1255 cp1256 cp874"
_EAST_ASIAN = "cp932 euc-jp gb18030 big5 cp949"
COMMON = (*WESTERN, *_OTHERS.split(), *_EAST_ASIAN.split())

_PIECE = 2**16


def encoding_of(content: bytes, among: Collection[str] = COMMON) -> str:
    """The likeliest codec. What is not text at all is called UTF-8, and fails to decode."""
    import chardet  # Slow to load, and most play never reads a file.

    guesses = chardet.detect_all(
        content,
        ignore_threshold=True,
        max_bytes=len(content) + 1,
        include_encodings=among,
        no_match_encoding="utf-8",
        compat_names=False,
    )
    # A few names fit several encodings about as well, and Windows-1252 is far the commonest.
    best = max(guesses, key=lambda g: g["confidence"] * (2 if g["encoding"] == "cp1252" else 1))
    return best["encoding"] or "utf-8"


def as_text(content: bytes, among: Collection[str] = COMMON) -> str:
    """With no byte-order mark. Raises UnicodeError."""
    return content.decode(encoding_of(content, among))


def as_utf8(content: bytes) -> memoryview:
    """For Unicode too large to hold as a string. Raises UnicodeError if wide text is damaged."""
    encoding = encoding_of(content, _UNICODE.split())
    if encoding.startswith(("utf-16", "utf-32")):
        pieces = (content[at : at + _PIECE] for at in range(0, len(content), _PIECE))
        content = b"".join(text.encode() for text in codecs.iterdecode(pieces, encoding))
    return memoryview(content)[len(codecs.BOM_UTF8) * content.startswith(codecs.BOM_UTF8) :]
