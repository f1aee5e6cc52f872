"""Cuts a bundled style sheet into groups of rules, so that only those in use need be parsed.

A hero's sheet uses about a third of the rules. This reads only CSS as plain as ours is: no rule
is within another, and no string holds a brace.
"""

import re
from collections.abc import Set
from functools import lru_cache
from typing import NamedTuple

_RULES_IN_A_GROUP = 6  # every element is tried against every group, so smaller is slower
_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
_RULE = re.compile(r"([^{}]*+)\{[^{}]*+\}")
_NOT_A_NAME = re.compile(r"\((?:[^()]|\([^()]*+\))*+\)|\[[^\]]*+\]|[:@][\w-]++")
_WORD = re.compile(r"[\w-]++")
_IMPLIED_TAGS = frozenset({"html", "body", "colgroup", "tbody", "tr"})


class RuleGroup(NamedTuple):
    css: str  # on the lines that it has in its sheet
    needs: list[frozenset[str]]  # for each selector, the tags and classes that it names

    def may_apply(self, words: Set[str]) -> bool:
        return any(names <= words for names in self.needs)


def words_of(html: str) -> set[str]:
    """Among them are all of its tags and classes."""
    return {*_WORD.findall(html.lower()), *_IMPLIED_TAGS}


def _needs(selectors: str) -> list[frozenset[str]]:
    selectors = _NOT_A_NAME.sub(" ", selectors)
    return [frozenset(_WORD.findall(one)) for one in selectors.split(",")]


def _as_line_breaks(text: str) -> str:
    return "\n" * text.count("\n")


@lru_cache(maxsize=64)
def rule_groups(css: str) -> list[RuleGroup]:
    """In the order of the sheet."""
    css = _COMMENT.sub(lambda comment: _as_line_breaks(comment[0]), css)
    rules, groups = list(_RULE.finditer(css)), []
    for first in range(0, len(rules), _RULES_IN_A_GROUP):
        some = rules[first : first + _RULES_IN_A_GROUP]
        start, end = some[0].start(), some[-1].end()
        needs = [names for rule in some for names in _needs(rule[1])]
        groups.append(RuleGroup(_as_line_breaks(css[:start]) + css[start:end], needs))
    return groups
