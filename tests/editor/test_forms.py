"""Forms for each kind of file, and any changes that they can ask for, with no browser."""

import json
import random
import shutil
from html.parser import HTMLParser
from pathlib import Path

import pytest
from support import EXAMPLES

from sheetgen.editor.server import make_app
from sheetgen.editor.workspace import EditRequest, Workspace
from sheetgen.schema.options import Options

FILES = (
    "hero.toml",
    "monster.toml",
    "party.toml",
    "5e/fighter.toml",
    "blades/hero.toml",
    "fate/hero.toml",
    "cairn/foe.toml",
    "campaign/weir.toml",
    "campaign/shop.toml",
    "house/pack.toml",
)
ROUNDS = 15
TYPED = ("", "3", "-1", "d8", "Knife", "two words", "[1,", "{STR}", 'é\n"', "9" * 30)


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.all = []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.all.append({"tag": tag, **dict(attrs)})

    def having(self, attribute):
        return [one for one in self.all if attribute in one]


class Client:
    def __init__(self, file):
        shutil.copytree(EXAMPLES, "game")
        workspace = Workspace(EditRequest(Path("game"), "", Options()), pool=None)
        workspace.previewer.start = lambda _: None
        self.http = make_app(workspace, "token", 1).test_client()
        self.state = {"file": file, "opened": []}
        self.ask("view")

    def ask(self, route, **more):
        answer = self.http.post(f"http://localhost:1/token/{route}", json=self.state | more)
        assert answer.status_code == 200, (route, more, answer.json)
        if "form" in answer.json:
            self.view, self.tags = answer.json, Tags(answer.json["form"])
            self.state["version"] = self.view["version"]
        return answer.json


@pytest.mark.parametrize("file", FILES)
def test_any_change_keeps_the_form_and_undoing_them_all_gives_the_file_back(file):
    client, chance = Client(file), random.Random(file)
    assert "advice error" not in client.view["form"]
    for _ in range(2):
        openers = client.tags.having("data-opens")
        client.state["opened"] += [
            one["id"] for one in chance.sample(openers, min(len(openers), 3))
        ]
        client.ask("view")
    ids = [one["id"] for one in client.tags.having("id")]
    assert len(ids) == len(set(ids))

    for _ in range(ROUNDS):
        control = chance.choice(client.tags.having("data-change"))
        change = json.loads(control["data-change"])
        if control["tag"] != "button":
            change["value"] = chance.choice(TYPED)
        if control.get("data-offers"):
            offers = client.ask("offers", offers=control["data-offers"], typed="ra", change=change)
            change["value"] = next((one["value"] for one in offers["offers"]), change["value"])
        is_off = control.get("aria-disabled") == "true" or control.get("data-adds") == "by name"
        if not is_off and change["path"] != ["system"]:
            client.ask("change", change=change)
            assert client.view["tab"] == "form", change
    while client.view["canUndo"]:
        client.ask("undo")
    assert Path("game", file).read_bytes() == (EXAMPLES / file).read_bytes()
