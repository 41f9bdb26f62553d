"""Says what is wrong with text that is no expression, in the same words on every Python."""

from __future__ import annotations

import keyword
import re
from typing import NamedTuple

from shapec.check.exprs.tokens import Token, tokens
from shapec.model.types import BUILTINS

MAX_BRACKETS = 200  # Python's parser allows no more

_RESPELT = {
    "&&": "and", "||": "or", "!": "not", "=": "==", "===": "==", "!==": "!=", "<>": "!=",
    "=<": "<=", "->": ".", "::": ".", "\N{LESS-THAN OR EQUAL TO}": "<=",
    "\N{GREATER-THAN OR EQUAL TO}": ">=", "\N{NOT EQUAL TO}": "!=", "\N{MINUS SIGN}": "-",
    "\N{EN DASH}": "-", "\N{MULTIPLICATION SIGN}": "*", "\N{DIVISION SIGN}": "//",
    "AND": "and", "OR": "or", "mod": "%", "div": "//", "xor": "!=", "elif": "else ... if",
}  # fmt: skip
_ADVISED = {
    "?": ('there is no "?:" operator', "write x if condition else y"),
    "=>": ('there is no "=>" operator', 'write ">=", or for an implication: not a or b'),
    "implies": ('there is no "implies" operator', "write: not a or b"),
    "#": ("an expression cannot hold a comment", "move it outside the expression's text"),
    "/*": ("an expression cannot hold a comment", "use a YAML comment, outside its text"),
    ";": ('an expression takes no ";"', "give each rule a list item of its own"),
    "\\": ("a line break needs no backslash", "remove it"),
}
_CURLY_QUOTES = "\u2018\u2019\u201c\u201d"
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_PREFIXES = ("-", "+", "~", "not", "*", "**")
_INFIXES = {
    "+", "-", "*", "/", "//", "%", "**", "&", "|", "^", "<<", ">>", "@", "<", "<=", ">", ">=", "==",
    "!=", "and", "or", "in", "is", "if", "else", "for", ",", ":", ".",
}  # fmt: skip
_NUMBER = r"(?i)0x[0-9a-f_]+|0b[01_]+|0o[0-7_]+|(\d[\d_]*\.?[\d_]*|\.\d[\d_]*)(e[+-]?\d+)?"


class Mistake(NamedTuple):
    offset: int
    width: int
    message: str
    hint: str = ""


class _Level:
    """What lies within one pair of brackets."""

    def __init__(self, opener: Token | None, callee: str | None) -> None:
        self.opener = opener
        self.callee = callee
        self.open_if: Token | None = None  # one that still needs its `else`
        self.has_for = False
        self.has_keyword = False


def first_mistake(text: str) -> Mistake | None:
    words = tokens(text)
    if not words:
        return Mistake(0, 1, "expected an expression")
    return _Reader(words).run()


class _Reader:
    """Follows the turns of values and operators, which is enough to find most mistakes."""

    def __init__(self, words: list[Token]) -> None:
        self.words = words
        self.levels = [_Level(None, None)]
        self.wants_value = True

    def run(self) -> Mistake | None:
        for at, token in enumerate(self.words):
            mistake = _misspelt(token) or (
                self._value(at) if self.wants_value else self._operator(at)
            )
            if mistake:
                return mistake
        last, level = self.words[-1], self.levels[-1]
        if level.opener:
            return _at(level.opener, f'this "{level.opener.text}" is never closed')
        if self.wants_value:
            return _at(last, f'expected a value after "{last.text}"')
        return _lone_if(level)

    def _word(self, at: int) -> str:
        return self.words[at].text if 0 <= at < len(self.words) else ""

    def _value(self, at: int) -> Mistake | None:
        token, before = self.words[at], self._word(at - 1)
        word = token.text
        if word in _CLOSERS:
            return self._open(token, None)
        if word in _CLOSERS.values() and before in ("(", "[", "{", ",", ":"):
            return self._close(token)
        if word in _PREFIXES and before != ".":
            if word == "not" and before in _INFIXES - {"and", "or", "is", "if", "else", ",", ":"}:
                return _at(token, f'"not" cannot follow "{before}"', "put it in parentheses")
            return None
        if word == ":" and before in ("[", ":"):
            return None
        if keyword.iskeyword(word) and (before == "." or word not in ("True", "False", "None")):
            return self._keyword(at)
        if token.kind != "mark":
            self.wants_value = False
            return None
        if word in _ADVISED or word == "!" or word not in {*_INFIXES, *_RESPELT, ")", "]", "}"}:
            return _foreign(token)
        return _at(token, f'expected a value before "{word}"')

    def _keyword(self, at: int) -> Mistake:
        token, after = self.words[at], self._word(at + 1)
        word = token.text
        is_name = after in {*_INFIXES, "", ")", "]", "="} - {"-"} or self._word(at - 1) == "."
        if is_name or word not in {*_INFIXES, "return"}:
            return _at(token, f'"{word}" is a keyword', f"a name like that is written {word}_")
        if word == "if":
            return _at(token, "a conditional starts with its value", "write x if condition else y")
        if word == "return":
            return _at(token, 'an expression takes no "return"', "remove it")
        return _at(token, f'expected a value before "{word}"')

    def _operator(self, at: int) -> Mistake | None:
        token, level = self.words[at], self.levels[-1]
        word = token.text
        if word in _CLOSERS.values():
            return self._close(token)
        self.wants_value = True
        if word in ("(", "["):
            return self._open(token, self._word(at - 1) if word == "(" else None)
        if word == "not" and self._word(at + 1) == "in":
            self.wants_value = False
        elif word == "=" and self._starts_argument(at - 1):
            level.has_keyword = True
        elif word == "if" and not level.has_for:
            level.open_if = token
        elif word == "else":
            if level.open_if is None:
                return _at(token, 'this "else" has no "if"')
            level.open_if = None
        elif word in (",", "for"):
            return _lone_if(level) or self._separator(at)
        elif word not in _INFIXES:
            return self._no_operator(at)
        return None

    def _starts_argument(self, at: int) -> bool:
        callee = self.levels[-1].callee
        return callee not in (None, "all", "any") and self._word(at - 1) in ("(", ",")

    def _separator(self, at: int) -> Mistake | None:
        token, level = self.words[at], self.levels[-1]
        if token.text == "for":
            level.has_for = True
            if level.opener is None:
                return _at(token, 'a "for" needs brackets around it', "write all(... for x in xs)")
        elif level.has_for:
            if self._word(at + 2) not in ("in", ",", ")") and self._word(at + 1) != "(":
                message = "a generator that is not the only argument needs brackets"
                return _at(token, message, "write [... for x in xs]")
        elif level.has_keyword and self._word(at + 2) != "=" and self._word(at + 1) != ")":
            return _at(token, "an argument without a name cannot follow one with a name")
        return None

    def _no_operator(self, at: int) -> Mistake:
        token = self.words[at]
        if token.kind == "mark" or token.text in _RESPELT or token.text in _ADVISED:
            return _foreign(token)
        if self._word(at - 1) == ")" and self._word(at - 3) == "(":
            name = self._word(at - 2)
            if name in BUILTINS or name in ("int", "float", "double") or name.endswith("_t"):
                hint = "integers need none; f64(x) and round(x) convert floats"
                return _at(self.words[at - 2], "there are no casts", hint)
        return _at(token, f"expected an operator before {_quoted(token)}")

    def _open(self, token: Token, callee: str | None) -> Mistake | None:
        self.levels.append(_Level(token, callee))
        if len(self.levels) > MAX_BRACKETS + 1:
            return _at(token, f"brackets are nested more than {MAX_BRACKETS} deep")
        return None

    def _close(self, token: Token) -> Mistake | None:
        level = self.levels.pop()
        self.wants_value = False
        if level.opener is None:
            return _at(token, f'this "{token.text}" closes nothing')
        if _CLOSERS[level.opener.text] != token.text:
            return _at(token, f'expected "{_CLOSERS[level.opener.text]}", not "{token.text}"')
        return _lone_if(level)


def _at(token: Token, message: str, hint: str = "") -> Mistake:
    return Mistake(token.offset, len(token.text), message, hint)


def _quoted(token: Token) -> str:
    return "this string" if token.kind == "string" else f'"{token.text}"'


def _lone_if(level: _Level) -> Mistake | None:
    if level.open_if is None:
        return None
    hint = "a rule that only sometimes applies is written: not condition or rule"
    return _at(level.open_if, 'this "if" has no "else"', hint)


def _foreign(token: Token) -> Mistake:
    word = token.text
    if word in _RESPELT:
        return _at(token, f'there is no "{word}" operator', f'write "{_RESPELT[word]}"')
    if word in _ADVISED:
        return _at(token, *_ADVISED[word])
    if word in ("'", '"'):
        return _at(token, "this string is never closed")
    if word in _CURLY_QUOTES:
        return _at(token, "a curly quote cannot enclose a string", 'write a straight one: "')
    shown = f'"{word}"' if word.isprintable() else f"U+{ord(word):04X}"
    return _at(token, f"{shown} has no meaning in an expression")


def _misspelt(token: Token) -> Mistake | None:
    """A mistake within one number or string."""
    word = token.text
    if token.kind == "number":
        return _misspelt_number(token)
    if token.kind == "string" and "r" not in word[: word.index(word[-1])].lower():
        escapes = r"""\\(?:[\\'"abfnrtv]|x[0-9a-fA-F]{2}|[0-3][0-7]{0,2}|[4-7](?![0-7]{2})"""
        if word[0] not in "bB":
            escapes += r"|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|N\{"
        for found in re.finditer(escapes + r"|(.))", word):
            if found[1]:
                hint = r"write \\ for a backslash"
                return Mistake(
                    token.offset + found.start(), 2, f"{found[0]} is not an escape", hint
                )
    return None


def _misspelt_number(token: Token) -> Mistake | None:
    word = token.text
    if word.isdigit() and word[0] == "0" and word.strip("0"):
        digits = word.lstrip("0")
        octal = f", or 0o{digits} for octal" if max(digits) < "8" else ""
        return _at(token, f"the leading zero of {word} is ambiguous", f"write {digits}{octal}")
    if word.isdigit() and len(word) > 400:
        return _at(token, "this number does not fit in 64 bits")
    number = re.match(_NUMBER, word)
    if number is None or number.end() == len(word):
        return None
    rest = word[number.end() :]
    if not rest.strip("uUlLfF"):
        return _at(token, "a number takes no suffix", f"write {number[0]}")
    if keyword.iskeyword(rest):
        return _at(token, f'a space is missing before "{rest}"', f"write {number[0]} {rest}")
    return _at(token, f'"{word}" is not a number')
