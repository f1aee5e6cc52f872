"""The rules reference: a game's rules of play, its dice, its formulas and its tables."""

from collections.abc import Sequence

from sheetgen.dice import Die
from sheetgen.games.bundled import calculator_for
from sheetgen.pages import gm
from sheetgen.pages.context import PageContext
from sheetgen.pages.pieces import Band, Flow, Piece
from sheetgen.read.catalog import Catalog
from sheetgen.rules.values import Value
from sheetgen.schema.files import Content, Pack
from sheetgen.schema.quantities import Quantity


def house_rules(context: PageContext, pack: Pack) -> list[Piece]:
    given = pack.house_rules.typed()
    rules = {name: given[name] for name in pack.house_rules.KEYS if name in given}
    html = context.html("pages/house-rules", rules=rules)
    return context.block(context.labels["gm"]["house_rules"], [html])


def reference(context: PageContext, catalog: Catalog, packs: Sequence[Pack]) -> Flow:
    game, words = catalog.game, context.labels["reference"]
    rules, basis = game.rules, calculator_for(catalog).basis
    dice = [Value("", Die(faces, game.dice), Quantity()) for faces in game.rules.dice if faces]
    formulas = {
        rule: Value(name, None, rule, basis(name))
        for name, (rule, _) in reversed(game.values.items())
        if rule.formula and rule.explain and rule.print != "never"
    }
    books: list[tuple[str, Content]] = [(words["rules"], game.content)]
    for pack in packs:
        name = (
            context.labels["page"]["unofficial"].plain(name=pack.name)
            if pack.unofficial
            else pack.name
        )
        books.append((words["from_pack"].plain(name=name), pack))
    blocks = [
        context.block(title, [context.html("pages/rule", entry=one) for one in content.rules])
        for title, content in books
    ]
    worked = context.html("pages/formulas", values=reversed(formulas.values()))
    blocks.append(context.block(words["formulas"], [worked]))
    blocks += [house_rules(context, pack) for pack in packs]
    odd_dice = context.html("pages/odd-dice", ways=context.say.odd_dice(dice), is_small=False)
    blocks.append(context.block(words["odd_dice"], [odd_dice]))
    for table in (one for one in rules.tables if one.label):
        heading = context.term(table.label)
        blocks.append(context.block(heading, [context.html("pages/table", table=table)]))
    bands = [
        gm.title(context, words["title"], [context.term(rules.name)]),
        context.across("pages/dice-scale", dice=dice),
        Band(2, blocks),
    ]
    note = context.packs_note((pack.name, pack.unofficial) for pack in packs)
    return context.flow(str(words["title"]), bands, [context.term(rules.name), note])._replace(
        tightens=True
    )
