"""Keeping markup out of the vocabulary."""

import html
import re

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import counted

# Brackets alone prove nothing, since messages hold <3, <name@example.org> and a < b.
_HAS_MARKUP = re.compile(
    r"<(?:br|hr|p|html|body)\s*/?>|</[a-z][\w:]*>|<!doctype html|<\?xml|<(?:a|img) [^<>=]*=",
    re.IGNORECASE,
)
_HIDDEN = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1\s*>|\Z)", re.IGNORECASE | re.DOTALL
)
_INLINE_TAG = re.compile(r"</?(?:b|i|u|em|strong|sub|sup)>", re.IGNORECASE)
_TAG = re.compile(r"<!\[CDATA\[|\]\]>|<(?:/?[a-z]|[?!][a-z])[\w:-]*(?:\s[^<>]*)?/?>", re.IGNORECASE)
# Without its semicolon, the &copy in an address such as ?a=1&copy=2 is no entity.
_ENTITY = re.compile(r"&(?:#\d{1,7}|#x[\da-f]{1,6}|[a-z]+\d*);", re.IGNORECASE)
_FORMATTED = {
    (b"{\\rtf",): "a rich text (RTF) document",
    (b"%PDF-",): "a PDF document",
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): "a Word document or another packed file",
}


def refuse_formatted(data: bytes, name: str) -> None:
    """Refuse a word processor's file, whose formatting would be counted as words."""
    for signatures, kind in _FORMATTED.items():
        if data.startswith(signatures):
            raise InputError(f"{name} is {kind}. Save it as plain text (.txt).")


def remove_markup(*groups: list[str]) -> tuple[str, ...]:
    """Remove the tags and decode the entities in these lists, and return a note on the tags."""
    changed = 0
    for texts in groups:
        for i, text in enumerate(texts):
            if "<" in text and _HAS_MARKUP.search(text):
                visible = _TAG.sub(" ", _INLINE_TAG.sub("", _HIDDEN.sub(" ", text)))
                texts[i] = " ".join(html.unescape(visible).split())
                changed += 1
            elif "&" in text:
                texts[i] = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    if not changed:
        return ()
    return (f"Removed the HTML or XML tags from {counted(changed, 'document')}.",)
