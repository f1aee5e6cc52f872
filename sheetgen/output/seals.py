"""A seal in each PDF and PNG that we write, which shows later that it is still exactly ours."""

import re
import zlib
lazy import hashlib

_PDF_SEAL = re.compile(rb"%sheetgen ([0-9a-f]*) ([0-9a-f]{32})\n(?=startxref\s+\d+\s+%%EOF\s*\Z)")
_PDF_END = 200  # bytes, within which the seal stands
_PNG_END = 12  # bytes: the last chunk of every PNG


def digest(*parts: bytes) -> bytes:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:32].encode()


def _bytes_of(name: str) -> bytes:
    return name.casefold().encode(errors="surrogateescape")


def origin_mark(source_name: str) -> bytes:
    """Stands for the file that a PDF was built from, whose name may be a secret."""
    return digest(_bytes_of(source_name))[:12] if source_name else b""


def sealed_pdf(pdf: bytes, origin: bytes) -> bytes:
    """The seal is a comment after all that the PDF's index points to, so nothing moves."""
    body, keyword, end = pdf.rpartition(b"startxref")
    return b"%s%%sheetgen %s %s\n%s%s" % (body, origin, digest(origin, pdf), keyword, end)


def origin_of_untouched(pdf: bytes) -> bytes | None:
    """The origin in a PDF's seal, or None if it has no seal or has been changed since."""
    seal = _PDF_SEAL.search(pdf, max(0, len(pdf) - _PDF_END))
    if seal is None or digest(seal[1], pdf[: seal.start()] + pdf[seal.end() :]) != seal[2]:
        return None
    return seal[1]


def _png_seal(png: bytes, name: str, set_name: str) -> bytes:
    chunk = b"tEXtSeal\0" + digest(_bytes_of(name), _bytes_of(set_name), png)
    return (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4)


def sealed_png(png: bytes, name: str, set_name: str) -> bytes:
    """`name` is the picture's own, and `set_name` that of all the pictures built with it."""
    return png[:-_PNG_END] + _png_seal(png, name, set_name) + png[-_PNG_END:]


def is_untouched_png(data: bytes, name: str, set_name: str) -> bool:
    """Whether it is one of this set, and has been neither changed nor renamed."""
    seal_length = len(_png_seal(b"", "", ""))
    png = data[: -_PNG_END - seal_length] + data[-_PNG_END:]
    return sealed_png(png, name, set_name) == data
