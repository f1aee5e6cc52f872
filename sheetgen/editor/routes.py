"""The editor's addresses, each of which stands under the token."""

import io
import json
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from flask import (
    Blueprint,
    Response,
    abort,
    current_app,
    render_template,
    request,
    send_file,
    send_from_directory,
)
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from sheetgen.editor import changes, new_files, pictures, printing, ranking_up
from sheetgen.editor.advice import Advice, advice_for_form
from sheetgen.editor.changes import Change
from sheetgen.editor.folder import Stale
from sheetgen.editor.forms import errors_in
from sheetgen.editor.offers import offers_for
from sheetgen.editor.open_file import OpenFile
from sheetgen.editor.views import Sent, file_options, options_in, view
from sheetgen.editor.workspace import Workspace
from sheetgen.names import tidy
from sheetgen.pages.template_loader import template_loader_for
from sheetgen.problems import ProblemError, printable, problems_in
from sheetgen.resources import FONTS
from sheetgen.schema.options import Options

routes = Blueprint("editor", __name__)
_KEPT_FOR_A_DAY = {"Cache-Control": "private, max-age=86400"}
_FOR_BUILD = re.compile(r",? or write elsewhere with -o|Write elsewhere with -o\.")


def _workspace() -> Workspace:
    workspace: Workspace = current_app.extensions["workspace"]
    return workspace


def _sent() -> Sent:
    """A request with a file in it has its JSON as a field."""
    sent: Sent = json.loads(request.form["sent"]) if request.files else request.get_json()
    return sent


def _file() -> OpenFile:
    return _workspace().open(_sent()["file"]) or abort(404)


def _words(told: Iterable[Advice]) -> list[str]:
    return [f"{one.message} {_FOR_BUILD.sub('', one.fix)}".strip() for one in told]


@routes.errorhandler(Exception)
def failed(error: Exception) -> ResponseReturnValue:
    """The page keeps a change that `mayPass`, and tries it again."""
    if isinstance(error, Stale):
        return view(_workspace(), _sent()["file"], _sent()), 409
    if isinstance(error, RequestEntityTooLarge):
        megabytes = pictures.MOST_UPLOAD_BYTES // 10**6
        return {"problems": [f"That is larger than {megabytes} MB. Choose a smaller one."]}, 413
    if isinstance(error, HTTPException):
        return {"problems": [error.description]}, error.code or 400
    problems = problems_in(error)
    may_pass = problems[0].code in ("write", "machine")
    told = (advice_for_form(one, Path(one.file)) for one in problems if one.level == "error")
    return {"problems": _words(told), "mayPass": may_pass}, 507 if may_pass else 422


@routes.get("/")
def page() -> str:
    workspace = _workspace()
    folder, first = workspace.folder.root.name, workspace.request.first_file
    return render_template("page.html", folder=folder, first_file=first)


@routes.post("/view")
def show() -> ResponseReturnValue:
    return view(_workspace(), _sent()["file"], _sent())


@routes.post("/stamp")
def stamp() -> ResponseReturnValue:
    return {"stamp": _workspace().stamp(_workspace().open(_sent()["file"]))}


@routes.post("/change")
def change() -> ResponseReturnValue:
    workspace, sent = _workspace(), _sent()
    with workspace.lock:
        file = workspace.open_as_seen(sent["file"], sent["version"])
        asked = Change.from_page(sent["change"])
        new = None if asked.action == "delete" else changes.changed(asked, file)
        workspace.history.change(file.name, file.data, new, sent["change"].get("field", ""))
        _start_preview(file.name)
        return view(workspace, file.name, sent)


@routes.post("/<any(undo, redo):way>")
def undo_or_redo(way: str) -> ResponseReturnValue:
    workspace = _workspace()
    with workspace.lock:
        name = workspace.history.undo() if way == "undo" else workspace.history.redo()
        return view(workspace, name or _sent()["file"], _sent())


@routes.post("/offers")
def offers() -> ResponseReturnValue:
    sent, listed = _sent(), _workspace().listing.files()
    asked = Change.from_page(sent["change"])
    found, more = offers_for(sent["offers"], sent["typed"], asked, _file(), listed)
    return {"offers": [one._asdict() for one in found], "more": more}


def _what_is_shown() -> tuple[str, Options, int]:
    """The tab over the page, the options, and the number of the page in sight."""
    sent = _sent()
    in_sight = max(0, int(sent.get("inSight") or 0))
    return str(sent.get("part")), options_in(sent, _workspace()), in_sight


def _start_preview(name: str) -> None:
    """So that the page is being laid out while the form is made."""
    file = _workspace().open(name)
    if file and file.document:
        _workspace().previewer.start(file, *_what_is_shown())


@routes.post("/preview")
def preview() -> ResponseReturnValue:
    file = _file()
    if not file.document:
        abort(404)
    try:
        made = _workspace().previewer.of(file, *_what_is_shown())
    except ProblemError as error:
        if error.problems[0].code != "nothing-to-print":
            raise
        return {"problems": ["There is nothing to show on this tab yet."]}
    return {"key": made.key, "pages": len(made.pages)} if made else {}


@routes.get("/page/<key>/<int:number>")
def page_picture(key: str, number: int) -> Response:
    picture = _workspace().previewer.picture(key, number, request.args.get("width", 800, int))
    return Response(picture or abort(404), mimetype="image/jpeg", headers=_KEPT_FOR_A_DAY)


@routes.post("/print-options")
def print_options() -> ResponseReturnValue:
    file = _file()
    options = printing.print_options(file_options(file, _sent(), _workspace()), file)
    cards = printing.card_names(file.document) if file.document else []
    errors = _words(errors_in(file))
    return {"html": render_template("print.html", options=options, cards=cards, errors=errors)}


@routes.post("/print")
def print_file() -> ResponseReturnValue:
    workspace, sent, old = _workspace(), _sent(), request.files.get("upload")
    since = (Path(old.filename or "old.pdf").name, old.read()) if old else None
    options, fonts = options_in(sent, workspace), workspace.request.fonts
    made = printing.download(_file(), options, sent.get("cards", ()), since, workspace.pool, fonts)
    address = f"download/{workspace.offer(made)}" if made.data else ""
    return {"address": address, "html": render_template("printed.html", made=made, address=address)}


@routes.get("/download/<key>")
def download(key: str) -> Response:
    made = _workspace().downloads.get(key) or abort(404)
    return send_file(io.BytesIO(made.data), as_attachment=True, download_name=made.name)


@routes.post("/rank-up")
def rank_up() -> ResponseReturnValue:
    workspace, sent = _workspace(), _sent()
    with workspace.lock:
        file = workspace.open_as_seen(sent["file"], sent["version"])
        step = ranking_up.rank_up(file, sent["answers"])
        if isinstance(step, ranking_up.RankedUp) and sent.get("isSure"):
            workspace.history.change(file.name, file.data, step.data)
            return view(workspace, file.name, sent)
    question = step if isinstance(step, ranking_up.Question) else None
    offered = ranking_up.answers_to(question, file) if question else []
    shown = {"can_go_back": bool(sent["answers"]), "offered": offered}
    return {"html": render_template("rank-up.html", question=question, step=step, **shown)}


@routes.post("/new-options")
def new_options() -> ResponseReturnValue:
    workspace, sent = _workspace(), _sent()
    listed = workspace.listing.files()
    games, kind = new_files.games(listed), sent.get("kind") or "hero"
    in_use = (one.system for one in listed if one.name == sent["file"] and one.system in games)
    game = sent.get("game") or next(in_use, next(iter(games)))
    templates = workspace.request.templates
    classes = new_files.classes(game, workspace.folder, templates) if kind == "hero" else []
    chosen = {"kind": kind, "game": game, "kinds": new_files.KIND_WORDS}
    chosen["about_game"] = new_files.about(game)
    return {"html": render_template("new.html", games=games, classes=classes, **chosen)}


@routes.post("/new")
def new() -> ResponseReturnValue:
    workspace, sent = _workspace(), _sent()
    kind, name = sent["kind"], tidy(printable(sent["name"]))[:200]
    if kind not in new_files.KIND_WORDS:
        abort(400)
    with workspace.lock:
        path, text = new_files.new_file(
            workspace.folder,
            kind,
            sent["game"],
            name,
            sent.get("class", ""),
            templates=workspace.request.templates,
            by_chance=bool(sent.get("byChance")),
        )
        workspace.history.change(workspace.folder.name_of(path), None, text.encode())
        return view(workspace, workspace.folder.name_of(path), sent)


@routes.post("/upload")
def upload() -> ResponseReturnValue:
    given = request.files["upload"]
    name, data = given.filename or "", given.read()
    return {"path": pictures.keep_upload(_workspace().folder, _file().name, name, data)}


@routes.get("/thumbnail")
def thumbnail() -> Response:
    beside = _workspace().folder.path(request.args["file"])
    return Response(pictures.thumbnail(request.args["picture"], beside), mimetype="image/jpeg")


@routes.get("/drawing/<any(die, icon, emblem):kind>/<name>")
def drawing(kind: str, name: str) -> Response:
    accent, templates = request.args.get("accent", ""), _workspace().request.templates
    if re.fullmatch("([0-9a-f]{6})?", accent):
        with suppress(KeyError, ValueError):
            svg = pictures.drawing(kind, name, accent, template_loader_for(templates))
            return Response(svg, mimetype="image/svg+xml", headers=_KEPT_FOR_A_DAY)
    return abort(404)


@routes.get("/fonts/<name>.ttf")
def font(name: str) -> Response:
    return send_from_directory(FONTS, f"{name}.ttf", max_age=86400)
