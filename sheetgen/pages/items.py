"""Things in a table, with their weights and prices: loot, and what a shop sells."""

import re
from collections import Counter
from collections.abc import Sequence

from markupsafe import Markup

from sheetgen.names import match
from sheetgen.pages.context import PageContext
from sheetgen.schema.entry import Entry

_AMOUNT = re.compile(r"([^\w\s]?)(\d{1,9}(?:\.\d{1,3})?|\d{1,3}(?:,\d{3})+) ?([^\W\d]*)\.?")


def total(measures: Sequence[tuple[str, int]]) -> str:
    """Of some prices or weights, each with its count: "35 gp, 4 sp". Nothing, if any is words."""
    sums = Counter[tuple[str, str]]()
    for measure, count in (pair for pair in measures if pair[0]):
        found = _AMOUNT.fullmatch(measure)
        if not found:
            return ""
        unit = match(found[3], (known for _, known in sums)) or found[3]
        sums[found[1], unit] += round(float(found[2].replace(",", "")) * 1000) * count
    comma = "," if any("," in measure for measure, _ in measures) else ""
    written = (
        f"{sign}{thousandths / 1000:{comma}.12g} {unit}".strip()
        for (sign, unit), thousandths in sums.items()
    )
    return ", ".join(written)


def table(context: PageContext, things: Sequence[Entry], *, has_totals: bool) -> Markup:
    say = context.say
    columns = [
        name for name in ("weight", "price") if any(say.measure(one, name) for one in things)
    ]
    totals = [total([(say.measure(one, name), one.count) for one in things]) for name in columns]
    is_worth_adding = has_totals and any(totals) and sum(one.count for one in things) > 1
    return context.html(
        "pages/items", things=things, columns=columns, totals=totals if is_worth_adding else []
    )
