"""Bytes become the text that was saved."""

import pytest

from ploughshare.core.encodings import WESTERN, as_text, as_utf8

UNICODE = ["utf-8", "utf-8-sig"] + [f"utf-{n}{end}" for n in (16, 32) for end in ("", "-le", "-be")]


@pytest.mark.parametrize("encoding", UNICODE)
def test_unicode_reads_with_or_without_a_mark(encoding):
    text = "name,age\nZoë,30\nОльга,31\n李明,32\n"
    assert as_text(text.encode(encoding)) == text
    assert as_utf8(text.encode(encoding)) == text.encode()


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", "Tom Niccolò\nJosé Anna\n"),
        ("cp1252", "name,family\nZoë,Æthelred\nSøren,Núñez\n"),
        ("cp1252", "Anna Weiß\n"),
        ("cp1250", "Łukasz Wałęsa\nMałgorzata Dąbrowska\n"),
        ("cp1251", "Иван Петров\nОльга Смирнова\n"),
        ("cp1253", "Γιώργος Παπαδόπουλος\nΕλένη Νικολάου\n"),
        ("shift_jis", "山田 さくら\n佐藤 たかし\n"),
    ],
)
def test_a_few_names_in_an_older_encoding_read_rightly(encoding, text):
    assert as_text(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_accent_at_the_end_of_a_large_file_counts(encoding):
    text = "plain words\n" * 200_000 + "Zoë\n"
    assert as_text(text.encode(encoding), WESTERN) == text
