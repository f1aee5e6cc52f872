"""A formula with only the branches that one creature took through it, to explain its result.

`first(ac, Armored if given(armor_ac) else Unarmored) + Shielded` may become just `Armored`.
"""

import ast
from collections.abc import Callable
from copy import deepcopy

from sheetgen.games.declared.arithmetic import Blank, FormulaError, Unknown
from sheetgen.games.declared.formula import Formula, Scope
from sheetgen.names import fold

_NO_CHANGE: dict[type, int] = {ast.Add: 0, ast.Sub: 0, ast.Mult: 1}


class PathTaken(ast.NodeTransformer):
    """`is_a_value` tells the names of stats and values, and `is_unseen` those on no page."""

    def __init__(
        self,
        formula: Formula,
        scope: Scope,
        rounded: str,
        is_a_value: Callable[[str], bool],
        is_unseen: Callable[[str], bool],
    ) -> None:
        self._formula, self._scope, self._rounded = formula, scope, rounded
        self._is_a_value, self._is_unseen = is_a_value, is_unseen

    def text(self) -> str:
        """With the mark `rounded` after each divisor, and its number after each field."""
        tree = self.visit(self._formula.parsed())
        return ast.unparse(self._labelled(tree))

    def _result(self, node: ast.expr) -> object:
        try:
            return Formula(deepcopy(node), self._formula.words).result(self._scope)
        except Blank, Unknown, FormulaError:
            return None

    def _is_over_a_list(self, node: ast.AST) -> bool:
        """Its names then mean something else for each entry."""
        first = node.args[0] if isinstance(node, ast.Call) and len(node.args) == 2 else None
        return isinstance(first, ast.Name) and fold(first.id) in self._formula.words.lists

    def visit_IfExp(self, node: ast.IfExp) -> ast.AST:
        is_true = self._result(node.test)
        if is_true is None:
            return node
        taken: ast.AST = self.visit(node.body if is_true else node.orelse)
        return taken

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if self._is_over_a_list(node):
            return node
        function = fold(ast.unparse(node.func))
        if function in ("first", "last") and function not in self._formula.called:
            for argument in node.args if function == "first" else reversed(node.args):
                if self._result(argument) not in (None, "", []):
                    taken: ast.AST = self.visit(argument)
                    return taken
        return self.generic_visit(node)

    def _changes_nothing(self, node: ast.BinOp) -> bool:
        """A value that is on the page stays, even so: a player looks for it."""
        term = node.right
        is_a_product = isinstance(term, ast.BinOp) and isinstance(term.op, ast.Mult)
        last = term.right if isinstance(term, ast.BinOp) and is_a_product else term
        is_unseen = isinstance(last, ast.Name) and self._is_unseen(last.id)
        may_go = type(node.op) in _NO_CHANGE and (is_unseen or isinstance(term, ast.Constant))
        return may_go and self._result(term) == _NO_CHANGE[type(node.op)]

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        return node.left if self._changes_nothing(node) else node

    def _labelled(self, node: ast.expr, *, has_numbers: bool = True) -> ast.expr:
        """Only for printing: its names are no longer names."""
        if isinstance(node, ast.Name):
            result = self._result(node) if has_numbers and not self._is_a_value(node.id) else None
            return ast.Name(f"{node.id} {result}") if type(result) is int else node
        has_numbers = has_numbers and not self._is_over_a_list(node)
        for name, part in ast.iter_fields(node):
            if isinstance(part, ast.expr) and name != "func":
                setattr(node, name, self._labelled(part, has_numbers=has_numbers))
            elif name in ("args", "values", "comparators"):
                setattr(node, name, [self._labelled(one, has_numbers=has_numbers) for one in part])
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.FloorDiv):
            is_plain = isinstance(node.right, ast.Name | ast.Constant | ast.Call)
            divisor = ast.unparse(node.right) if is_plain else f"({ast.unparse(node.right)})"
            node.right = ast.Name(divisor + self._rounded)
        return node
