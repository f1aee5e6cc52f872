"""All that one run of the editor keeps between requests."""

import threading
from collections import OrderedDict
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from sheetgen.editor.folder import Folder, Stale, version_of
from sheetgen.editor.history import History
from sheetgen.editor.listing import Listing
from sheetgen.editor.open_file import OpenFile
from sheetgen.editor.previews import Previewer
from sheetgen.editor.printing import Download
from sheetgen.output.worker_pool import WorkerPool
from sheetgen.schema.options import Options

_MOST_OPEN, _MOST_DOWNLOADS = 8, 3


class EditRequest(NamedTuple):
    """Everything that `edit` was asked to do."""

    folder: Path
    first_file: str
    options: Options
    templates: Path | None = None
    fonts: tuple[Path, ...] = ()


class Workspace:
    """Whoever changes a file, or opens one, holds `lock`."""

    def __init__(self, request: EditRequest, pool: WorkerPool) -> None:
        self.request, self.pool, self.folder = request, pool, Folder(request.folder)
        self.listing, self.history = Listing(self.folder), History(self.folder)
        self.previewer = Previewer(pool, request.fonts)
        self.lock = threading.RLock()
        self.downloads: OrderedDict[str, Download] = OrderedDict()
        self._open: OrderedDict[str, OpenFile] = OrderedDict()

    def open(self, name: str) -> OpenFile | None:
        """As it is on the disk now. None, if there is no such file."""
        with self.lock:
            data = self.folder.read(name) if name else None
            if data is None:
                return None
            file = self._open.pop(name, None)
            if file is None or file.data != data or not file.is_current:
                file = OpenFile(name, self.folder.path(name), data, self.request.templates)
            self._open[name] = file
            while len(self._open) > _MOST_OPEN:
                self._open.popitem(last=False)
            return file

    def start_first_page(self) -> None:
        """While the browser is still opening. Any fault is met again when it asks."""
        with suppress(Exception):
            file = self.open(self.request.first_file or self.listing.files()[0].name)
            if file and file.document:
                self.previewer.start(file, "", self.request.options.merged(Options()))

    def open_as_seen(self, name: str, version: str) -> OpenFile:
        file = self.open(name)
        if file is None or file.version != version:
            raise Stale
        return file

    def stamp(self, file: OpenFile | None) -> str:
        """It changes whenever anything that the page shows may have."""
        state = (self.folder.stamps(), file and file.stamp)
        return version_of(repr(state).encode(errors="replace"))

    def offer(self, download: Download) -> str:
        """Gives the key by which to fetch it."""
        key = version_of(download.data)
        self.downloads[key] = download
        while len(self.downloads) > _MOST_DOWNLOADS:
            self.downloads.popitem(last=False)
        return key
