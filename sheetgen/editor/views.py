"""What the page is sent after each request: its parts as HTML, and the state that they show."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any

from flask import render_template

from sheetgen.editor import printing
from sheetgen.editor.advice import advice_for_text
from sheetgen.editor.forms import form_for
from sheetgen.editor.open_file import OpenFile
from sheetgen.editor.pictures import drawing_for
from sheetgen.editor.previews import PARTS
from sheetgen.editor.workspace import Workspace
from sheetgen.rules.creature import Document
from sheetgen.schema.options import Options, read_options

type Sent = Mapping[str, Any]
"""A request's JSON. It always has the page's state: file, version, opened, tab and options."""


def options_in(sent: Sent, workspace: Workspace) -> Options:
    return workspace.request.options.merged(read_options(sent.get("options") or {}))


def file_options(file: OpenFile | None, sent: Sent, workspace: Workspace) -> Options:
    own = file.document.file.print if file and file.document else Options()
    return own.merged(options_in(sent, workspace))


def _tabs(document: Document) -> list[tuple[str, str]]:
    tabs = dict(PARTS[document.kind])
    if document.kind == "hero" and (cards := printing.card_names(document)):
        tabs["cards"] += f" ({len(cards)})"
    return list(tabs.items())


def view(workspace: Workspace, name: str, sent: Sent) -> dict[str, object]:
    file, listed = workspace.open(name), workspace.listing.files()
    if file is None and listed:
        file = workspace.open(listed[0].name)
    form = form_for(file, sent.get("opened") or ()) if file else None
    is_text = form is None or sent.get("tab") == "text"
    advice = [advice_for_text(one, file.path) for one in file.problems] if file else []
    document = file.document if file else None
    groups = [(kind, list(files)) for kind, files in groupby(listed, lambda one: one.kind)]
    is_hero = document and document.kind == "hero"
    rank_word = document.catalog.game.rules.rank_label if document and is_hero else ""
    return {
        "file": file.name if file else "",
        "version": file.version if file else "",
        "stamp": workspace.stamp(file),
        "pageStamp": file.stamp if file and document else "",
        "tab": "text" if is_text and file else "form",
        "parts": _tabs(document) if document else [],
        "canUndo": bool(workspace.history.done),
        "canRedo": bool(workspace.history.undone),
        "summary": printing.summary(file_options(file, sent, workspace)),
        "files": render_template("files.html", groups=groups, file=file, drawing_for=drawing_for),
        "form": render_template(
            "form.html",
            file=file,
            form=form,
            is_text=is_text,
            advice=advice,
            rank_word=rank_word,
        ),
    }
