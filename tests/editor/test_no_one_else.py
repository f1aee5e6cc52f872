"""No one else gets in, and nothing gets out."""

import http.client
import json
import re
from pathlib import Path
from urllib.parse import urlsplit

from browsing import saved, served
from playwright.sync_api import expect
from support import hero, write

MARKUP = "<img src=x onerror=alert(1)></textarea>\"'><b>{{ 7*7 }}"


def ask(link, route="", sent=None, **headers):
    parts = urlsplit(link)
    connection = http.client.HTTPConnection(parts.hostname, parts.port)
    body = json.dumps({"file": "hero.toml"} | sent) if sent is not None else None
    headers["Content-Type"] = "application/json"
    connection.request("POST" if body else "GET", parts.path + route, body, headers)
    response = connection.getresponse()
    response.body = response.read()
    connection.close()
    return response


def test_a_request_needs_the_token_our_host_and_our_origin():
    hero()
    with served(".") as (_, link):
        [(address, token)] = re.findall(r"^(http://127\.0\.0\.1:\d+)/([\w-]{32})/$", link)
        policy = ask(link).getheader("Content-Security-Policy")
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy
        for route, sent in (("", None), ("static/main.js", None), ("view", {})):
            assert ask(link, route, sent, Origin=address).status == 200
            assert ask(f"{address}/", route, sent).status == 403
            assert ask(f"{address}/{token[::-1]}/", route, sent).status == 403
            assert ask(link, route, sent, Host="example.test").status == 403
            for origin in ("http://example.test", "null", "http://127.0.0.1"):
                assert ask(link, route, sent, Origin=origin).status == 403
        if (table := Path("/proc/net/tcp")).exists():
            port = f"{urlsplit(link).port:04X}"
            assert re.findall(rf"(\w{{8}}):{port} \w+:\w+ 0A", table.read_text()) == ["0100007F"]


def test_only_toml_and_pictures_are_written_inside_the_folder_and_through_no_link(
    edit, tmp_path_factory
):
    outside = hero("outside/secret.toml", name="Outsider")
    hero("game/hero.toml")
    write("game/notes.txt", "mine")
    Path("game/linked.toml").symlink_to(outside.resolve())
    Path("game/pictures").symlink_to(outside.parent.resolve())
    before = {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}
    editor = edit("game")
    expect(editor.page.get_by_role("navigation")).not_to_contain_text("Outsider")
    names = ("../outside/secret.toml", str(outside.resolve()), "linked.toml", "notes.txt")
    for name in (*names, "pictures/secret.toml"):
        sent = {"file": name, "version": "", "change": {"action": "text", "value": ""}}
        for route in ("view", "change"):
            answer = ask(editor.link, route, sent)
            assert (answer.status, b"Outsider" in answer.body) == (422, False)

    svg = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0h9v9z"/></svg>'
    for data, words in (
        (b"\x89PNG and then nothing of the sort", "not a picture"),
        (b"\xff\xd8" + bytes(21_000_000), "larger than 20 MB"),
        (svg, "a link to somewhere else"),
    ):
        upload = write(tmp_path_factory.mktemp("upload") / "face.png", data)
        editor.page.locator(".picture [type=file]").set_input_files(upload)
        expect(editor.page.get_by_role("alert")).to_contain_text(words)
    assert {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()} == before


def test_a_files_text_stays_text(edit):
    own = {"name": MARKUP, "text": MARKUP}
    hero(name=MARKUP, notes=MARKUP, gear=[own], packs=["pack.toml"], **{MARKUP: MARKUP})
    write("pack.toml", {"kind": "pack", "name": MARKUP, "traits": [own]})
    editor = edit("hero.toml")
    page = editor.page
    editor.section("Gear").locator(".opener").click()
    editor.field("Add to Traits").fill("<img")
    expect(editor.option("<img src")).to_contain_text(MARKUP)
    expect(editor.field("Name")).to_have_value(MARKUP)
    expect(editor.field("Notes")).to_have_value(MARKUP)
    expect(page.get_by_role("navigation")).to_contain_text(MARKUP)
    assert page.locator("[onerror]").count() == 0
    editor.type("Money", MARKUP + '\\"""')
    assert saved()["money"] == MARKUP + '\\"""'
    page.get_by_role("button", name="Text", exact=True).click()
    expect(editor.field("The file's text")).to_have_value(Path("hero.toml").read_text())
