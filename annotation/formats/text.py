"""Bytes as text. Nothing in a file tells one legacy code page from another, so the user does."""

from typing import NamedTuple

from fissura.errors import InputError


class CodePage(NamedTuple):
    title: str
    in_archives: str  # Windows spells the names in a ZIP archive as DOS did


CODE_PAGES = {
    "windows-1252": CodePage("Western European", "cp850"),
    "windows-1250": CodePage("Central European", "cp852"),
    "windows-1257": CodePage("Baltic", "cp775"),
    "windows-1254": CodePage("Turkish", "cp857"),
    "windows-1253": CodePage("Greek", "cp737"),
    "windows-1251": CodePage("Cyrillic", "cp866"),
    "windows-1255": CodePage("Hebrew", "cp862"),
    "windows-1256": CodePage("Arabic", "cp720"),
    "gb18030": CodePage("Simplified Chinese", "gb18030"),
    "cp950": CodePage("Traditional Chinese", "cp950"),
    "cp932": CodePage("Japanese", "cp932"),
    "cp949": CodePage("Korean", "cp949"),
    "mac-roman": CodePage("Western European, from a Mac", "mac-roman"),
}


class EncodingError(InputError):
    pass


def to_text(data: bytes, code_page: str) -> str:
    """UTF-8, UTF-16 with its byte-order mark or, failing those, the code page if one is given."""
    from charset_normalizer import from_bytes  # `fissura --help` lists the code pages

    found = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", code_page or "ascii"],
        # Statistics misread tables of numbers with one umlaut in them, so these switch them off.
        preemptive_behaviour=False,
        steps=1,
        chunk_size=1,
        threshold=10,
    ).best()
    if found is None:
        raise EncodingError(_complaint(data, code_page))
    return str(found)


def _complaint(data: bytes, code_page: str) -> str:
    before, unknown, after = data.decode(errors="replace").partition("\ufffd")
    around = f"{before[-20:]}{unknown}{after[:20]}".splitlines()
    quote = "".join(filter(str.isprintable, next(line for line in around if unknown in line)))
    if code_page:
        return f"“{quote}” is neither UTF-8 nor {code_page}."
    return (
        f"“{quote}” is not UTF-8. Save it as UTF-8, or name its encoding (--encoding): "
        "windows-1252 for Excel in Western Europe and the Americas."
    )
