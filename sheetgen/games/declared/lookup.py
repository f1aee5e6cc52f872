"""A system file's look-up tables."""

from collections.abc import Callable
from fractions import Fraction

from sheetgen.dice import Amount, Die
from sheetgen.games.declared.arithmetic import Blank, FormulaError
from sheetgen.names import counted, fold, match, suggest
from sheetgen.problems import Report
from sheetgen.schema.look_ups import LookUp, ends_of

type Row = tuple[Amount, ...]
type OffTable = Callable[[str], None]


class LookUpTable:
    """Called by formulas. `off_table` hears of a key that falls outside the rows, and why."""

    def __init__(self, rule: LookUp, report: Report) -> None:
        self.rule = rule
        self.by_word: dict[str, Row] = {}
        self.by_number: list[tuple[float, float, Row]] = []
        width = max(1, len(rule.columns))
        for row, where in rule.rows:
            if len(row) != 1 + width:
                message = f"each row of {rule.name} needs a key and then {counted(width, 'value')}"
                fix = "Write rows = [[key, value], [key, value]]."
                report.error(where, "bad-row", message, fix)
            elif ends := ends_of(row[0]):
                if ends[0] > ends[1]:
                    report.error(where, "bad-row", f"{row[0]} runs backwards")
                elif any(low <= ends[1] and ends[0] <= high for low, high, _ in self.by_number):
                    report.error(where, "bad-row", f"an earlier row already covers {row[0]}")
                self.by_number.append((*ends, row[1:]))
            elif self.by_word.setdefault(fold(str(row[0])), row[1:]) != row[1:]:
                report.error(where, "bad-row", f"an earlier row already covers {row[0]}")
        self.by_number.sort(key=lambda row: row[0])
        self.arguments = range(2, 3) if width > 1 else range(1, 3)

    def __call__(self, off_table: OffTable, key: object, column: object = None) -> object:
        if isinstance(key, list):
            return [self(off_table, one, column) for one in key]
        if column is None:
            return self._row(key, off_table)[0]
        name = match(str(column), self.rule.columns)
        if name is None:
            message = f"the table {self.rule.name} has no column {column}"
            raise FormulaError("unknown-name", message, suggest(str(column), self.rule.columns))
        return self._row(key, off_table)[self.rule.columns.index(name)]

    def _row(self, key: object, off_table: OffTable) -> Row:
        key = key.faces if isinstance(key, Die) else key
        is_number = isinstance(key, int | float | Fraction)
        shown = f"{float(key):g}" if isinstance(key, int | float | Fraction) else f'"{key}"'
        missing = f"the table {self.rule.name} has no row for {shown}"
        if not is_number and fold(str(key)) in self.by_word:
            return self.by_word[fold(str(key))]
        if isinstance(key, int | float | Fraction) and self.by_number:
            for low, high, row in self.by_number:
                if low <= key <= high:
                    return row
            first, last = self.by_number[0], self.by_number[-1]
            way = self.rule.below if key < first[0] else self.rule.above if key > last[1] else ""
            if way == "blank":
                off_table(f"{missing}, so it is left blank unless [overrides] fills it")
                raise Blank
            if way == "nearest":
                end, row = (first[0], first[2]) if key < first[0] else last[1:]
                off_table(f"{missing}, so row {end:g} is used")
                return row
        choices = suggest(str(key), [str(row.value[0]) for row in self.rule.rows])
        fix = "Add the row, or change what looks it up."
        raise FormulaError("missing-row", missing, fix, key, choices)
