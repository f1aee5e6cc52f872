"""Forms for each kind of file, and any changes that they can ask for, with no browser."""

import json
import random
import re
import shutil
from html.parser import HTMLParser
from pathlib import Path

import pytest
from browsing import saved
from support import EXAMPLES, write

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
ROUNDS = 12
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
        workspace.previewer.start = lambda *_: None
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

    def make(self, kind, game):
        self.state["file"] = self.ask("new", kind=kind, game=game, name="Quill")["file"]

    def adder(self, label):
        return next(one for one in self.tags.all if one.get("aria-label") == f"Add to {label}")

    def offers(self, label, typed=""):
        adder = self.adder(label)
        change = json.loads(adder["data-change"])
        return self.ask("offers", offers=adder["data-offers"], typed=typed, change=change)["offers"]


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


def test_only_what_has_marks_is_offered_as_spent():
    names = {one["name"] for one in Client("hero.toml").offers("Spent in play")}
    assert "MP" in names
    assert "STR" not in names


def test_a_first_rated_skill_gets_a_rating_and_a_near_miss_is_only_a_guess():
    client = Client("hero.toml")
    client.make("hero", "fate")
    adder = client.adder("Skills")
    assert (adder["data-adds"], adder["data-starts-at"]) == ("by name", "1")
    assert [one["is_guess"] for one in client.offers("Aspects", "Owes the sea a favour")] == [True]
    assert [one["is_guess"] for one in client.offers("Aspects", "Owes")] == [False]


def test_an_encounter_asks_for_a_monster_and_says_which_are_for_another_game():
    client = Client("hero.toml")
    client.make("encounter", "5e")
    assert "Add at least one." in client.view["form"]
    reasons = {one["note"]: one["reason"] for one in client.offers("Monsters")}
    assert reasons["monster.toml"] == "It is for another game."
    assert {reason for file, reason in reasons.items() if file.startswith("5e/")} == {""}


def test_a_fix_names_fields_and_the_game_is_out_of_the_way():
    client = Client("hero.toml")
    client.make("monster", "5e")
    assert "Add 2d8 in “Hit dice”, or 9 in “HP”." in client.view["form"]
    assert "files:system" not in client.view["form"]


def test_a_rank_up_shows_no_placeholder_and_no_word_to_type():
    client, answers = Client("hero.toml"), []
    client.state["file"] = client.ask(
        "new", kind="hero", game="ladder", name="Quill", byChance=True
    )["file"]
    while "data-answer" in (html := client.ask("rank-up", answers=answers)["html"]):
        assert "{" not in html
        assert "<b>hp</b>" not in html
        answers.append(json.loads(Tags(html).having("data-answer")[0]["data-answer"]))
    assert "This is what changes" in html


def test_an_empty_party_takes_a_hero_of_any_game_and_shows_the_name():
    client = Client("hero.toml")
    client.make("party", "ladder")
    offers = {one["value"]: one for one in client.offers("Members")}
    assert offers["5e/fighter.toml"]["reason"] == ""
    client.ask("change", change={"action": "add", "path": ["members"], "value": "5e/fighter.toml"})
    assert f"Remove {offers['5e/fighter.toml']['name']}" in client.view["form"]
    reasons = {one["value"]: one["reason"] for one in client.offers("Members")}
    assert (reasons["hero.toml"], reasons["5e/wizard.toml"]) == ("It is for another game.", "")


@pytest.mark.parametrize(("typed", "first"), [("AC", "Armor Class"), ("saves", "Save")])
def test_a_value_is_found_by_its_other_names(typed, first):
    client = Client("5e/fighter.toml")
    change = {"action": "add", "path": ["modifiers"]}
    offers = client.ask("offers", offers="names:values", typed=typed, change=change)["offers"]
    assert offers[0]["name"] == first


def test_a_weapons_form_has_one_damage_and_no_step_of_a_formula():
    client = Client("5e/fighter.toml")
    for _ in range(3):
        client.state["opened"] += [one["id"] for one in client.tags.having("data-opens")]
        client.ask("view")
        labels = re.findall(r"<label[^>]*>\s*([^<]*?)\s*<", client.view["form"])
        assert not {"Own dice", "Best dice", "Dueling"} & set(labels)
    assert labels.count("Damage") == labels.count("Damage with two hands") > 0


@pytest.mark.parametrize(
    ("game", "key", "label"), [("5e", "spells", "Prepared"), ("fate", "aspects", "Slot")]
)
def test_an_entry_asks_first_for_what_its_list_prints_by(game, key, label):
    client = Client("hero.toml")
    client.state["file"] = client.ask("new", kind="hero", game=game, name="Quill", byChance=True)[
        "file"
    ]
    client.ask("change", change={"action": "set", "path": [key], "value": [{"name": "Brine"}]})
    client.state["opened"] = [
        one["id"] for one in client.tags.having("data-opens") if key in one["id"]
    ]
    words = client.ask("view")["form"].split()
    assert label in words
    assert "Weight" not in words


def test_a_panel_with_labels_and_boxes_keeps_both():
    client = Client("hero.toml")
    panel = {"name": "Ship", "labels": ["Flag"], "checklist": ["Harpoon"]}
    write("game/sea.toml", {"kind": "system", "name": "Sea", "stats": ["Salt"], "panels": [panel]})
    write("game/hero.toml", {"name": "Ona", "system": "sea.toml"})
    client.ask("view")
    changes = [json.loads(one["data-change"]) for one in client.tags.having("data-change")]
    for name, value in (("Flag", "Red"), ("Harpoon", True)):
        [change] = [one for one in changes if one["path"] == ["panels", "Ship", name]]
        client.ask("change", change=change | {"value": value})
    assert saved("game/hero.toml")["panels"] == {"Ship": {"Flag": "Red", "Harpoon": True}}


def test_a_party_that_names_no_game_is_not_taken_for_the_default_games():
    client = Client("5e/encounter.toml")
    write("game/5e/band.toml", {"kind": "party", "name": "Band", "members": ["fighter.toml"]})
    change = {"action": "set", "path": ["party"]}
    [offer] = client.ask("offers", offers="files:party", typed="band.toml", change=change)["offers"]
    assert offer["reason"] == ""


def test_a_heros_stats_say_once_what_a_race_does_not_add():
    assert Client("5e/fighter.toml").view["form"].count("A race adds nothing") == 1
