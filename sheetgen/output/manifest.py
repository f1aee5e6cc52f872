"""The list of sheets and cards in each PDF that we write, which `--since` compares with.

It stands in comments near the end of the file, where no viewer shows it.
"""

import base64
import json
import re
import zlib
from collections.abc import Sequence
from typing import NamedTuple

_LINE = re.compile(rb"^%sheetgen-holds ([A-Za-z0-9+/=]+)$", re.MULTILINE)
_LINE_LENGTH = 200
_LARGEST = 20_000_000  # bytes, unpacked


class Record(NamedTuple):
    """A card; or a sheet, a handout or a prop, which have no owner apart from their title."""

    is_card: bool
    title: str
    owner: str
    source: str  # stands for the file that it came from. A hero's is "", in a party or alone.
    fingerprint: str
    copies: int = 1


class Manifest(NamedTuple):
    """`records` are all that someone has who printed this PDF, and any that it was a change to."""

    records: Sequence[Record]
    request: str  # stands for the files and the parts that were asked for
    is_partial: bool


def with_manifest(pdf: bytes, manifest: Manifest) -> bytes:
    packed = base64.b64encode(zlib.compress(json.dumps(manifest).encode()))
    starts = range(0, len(packed), _LINE_LENGTH)
    lines = b"".join(b"%%sheetgen-holds %s\n" % packed[at : at + _LINE_LENGTH] for at in starts)
    body, keyword, end = pdf.rpartition(b"startxref")
    return body + lines + keyword + end


def manifest_in(pdf: bytes) -> Manifest | None:
    try:
        packed = base64.b64decode(b"".join(_LINE.findall(pdf)))
        records, request, is_partial = json.loads(zlib.decompressobj().decompress(packed, _LARGEST))
        read = [
            Record(bool(is_card), str(title), str(owner), str(source), str(mark), int(copies))
            for is_card, title, owner, source, mark, copies in records
        ]
    except ValueError, TypeError, OverflowError, RecursionError, zlib.error:
        return None
    return Manifest(read, str(request), bool(is_partial))
