"""Splitting text into records, each with its tags and the words of its main line. No board is needed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from rules.errors import Fault, RulesError

MOST_WORDS = 5000
MOST_NESTING = 100
_LONGEST_WORD = 300  # More than any move takes.

_DASH = "-‐‑‒–—―−"
_SQUARE = r"(?:[a-jA-J]?\d\d?+)"
# A dash that stands for an unknown move does not join the move before it to the next move's number.
_MOVE = rf"{_SQUARE}(?:[{_DASH}xX:×]\s*{_SQUARE}|\ +[{_DASH}xX:×]\ *{_SQUARE}(?!\.)){{1,64}}+(?![-x]?\d)"
_SCORES = "|".join(rf"{a}\ ?[{_DASH}:]\ ?{b}" for a, b in ("10", "01", "20", "02", "11", "00", "½½"))
_TAG_LINE = r'\n[ \t]*\[\w+[ \t]+"'
# A comment may hold another, or a stray brace. With a move or a tag before that brace, it was left unclosed.
_COMMENT = rf"\{{(?:[^{{}}]++|\{{[^{{}}]*+\}})*+\}}|\{{(?:(?!{_TAG_LINE}|\d[-x:][a-j]?\d)[^}}])*+\}}"
# No pattern may look far ahead and fail time after time, or reading would stop being linear.
_TOKEN = re.compile(
    rf"""\s*+(?:(?!0*1\.)\d{{1,4}}+\.++\s*+)?+(?:
      (?P<result>(?:{_SCORES}|1/2\ ?[{_DASH}:]\ ?1/2|0[.,]5-0[.,]5|1/2)(?![-x]?\d)|\*)
    | (?P<move>{_MOVE}|[a-j][a-j]\d\b)[!?*]*
    | (?P<tag>\[\s*+(?P<name>[^"\[\]\\\n]++)"(?P<value>(?:[^"\\]++|\\.)*+)"\s*+\])
    | (?P<loose_tag>\[[ \t]*(?P<loose_name>\w++)[ \t]+(?P<loose_value>[^\[\]\n]*+)\]?)
    | (?P<first>0*1\.(?!\s?\.))
    | (?:{_COMMENT}|%.*|\$\d+|\[[^\[\]\n]*+\]|\\[rnt]|\d{{1,4}}(?:\ ?[.…]+|\)|(?=\s+{_MOVE})))
    | (?P<opening>[({{])
    | /\s*FEN\s*"(?P<setup>[^"/]*+)"\s*/
    | (?P<gap>[{_DASH}]++(?!\S))
    | (?P<word>[^\s\d(){{}}\[\]\\.,;*$]*+\d[^\s(){{}}\[\]\\,;*$]*+)
    | [^\s\d(){{}}\[\]\\.,;*$]++ | \S | \Z
    )""",
    re.VERBOSE,
)
_IN_VARIATION = re.compile(rf"(?P<next_record>{_TAG_LINE})|{_COMMENT}|\n%.*|(?P<bracket>[(){{])")
_NEXT_RECORD = re.compile(rf"{_TAG_LINE}|\Z")
_LINE_END = re.compile("\r++\n?|[\x85\u2028\u2029]")
_ESCAPE = re.compile(r'\\(["\\])')
_TRANSLATED_TAGS = {
    "risultato": "Result", "résultat": "Result", "r&#x00e9;sultat": "Result", "type de jeu": "GameType",
    "bianco": "White", "blanc": "White", "nero": "Black", "noir": "Black",
} | {name.lower(): name for name in ("FEN", "GameType", "Variant", "Result", "White", "Black")}  # fmt: skip


@dataclass(slots=True)
class Scanned:
    tags: dict[str, str] = field(default_factory=dict)
    words: list[str] = field(default_factory=list)  # All that could be a move.
    terminator: str = ""
    problem: RulesError | None = None  # Why the words stop short.
    has_body: bool = False  # Without this or a tag, the text is a title or a remark between records.
    after_gap: bool = False

    def add(self, word: str) -> None:
        words = self.words
        if self.problem:
            return
        if self.after_gap:
            self.problem = RulesError(Fault.PDN_GAP, word)
        elif len(words) >= MOST_WORDS:
            self.problem = RulesError(Fault.PDN_TOO_LONG, limit=str(MOST_WORDS))
        elif "x" in word and words and words[-1].endswith("x" + word[: word.index("x")]):
            # One hop of a chain, written as a move: the opponent cannot start where a piece just landed.
            words[-1] = (words[-1] + word[word.index("x") :])[:_LONGEST_WORD]
        else:
            words.append(word[:_LONGEST_WORD])


def scan(text: str) -> Iterator[tuple[Scanned, int]]:
    """Each record, and how far into the text it ends."""
    for record, end in _stretches(_LINE_END.sub("\n", text)):
        # Some scores, such as 4-6, can be told from a move only by the tag.
        if not record.terminator and record.words[-1:] == [record.tags.get("Result", "").strip()]:
            record.terminator = record.words.pop()
        if record.tags or record.has_body:
            yield record, end


def standard_name(tag: str) -> str:
    return _TRANSLATED_TAGS.get(tag.lower(), tag)


def _stretches(text: str) -> Iterator[tuple[Scanned, int]]:
    record, tokens = Scanned(), _TOKEN.finditer(text)
    while token := next(tokens, None):
        kind = token.lastgroup
        if kind == "move":
            record.has_body = True
            record.add(token[kind])
            continue
        at = token.end()
        if kind in ("tag", "loose_tag"):
            name, value = _read_tag(token)
            repeated = name in record.tags and ("FEN" in record.tags or token[0].count("\n") > 1)
            if record.has_body or record.words or repeated or not record.tags:
                yield record, at
                record = Scanned()
            record.tags[name] = value
        elif kind == "result":
            record.terminator = token[kind]
            yield record, at
            record = Scanned()
        elif kind == "first":
            if not record.has_body:
                record.words.clear()
            elif len(record.words) > 1:
                yield record, at
                record = Scanned()
            record.has_body = True
        elif kind == "word":
            record.add(token[kind])
        elif kind == "gap":
            record.after_gap = record.has_body and bool(record.words)
        elif kind == "opening":
            at, problem = _skip_aside(text, at - 1)
            tokens = _TOKEN.finditer(text, at)
            record.problem = record.problem or problem
            record.has_body |= bool(problem)
        elif kind == "setup":
            if record.words or "FEN" in record.tags:
                record.problem = record.problem or RulesError(Fault.PDN_SETUP)
            else:
                record.tags["FEN"] = token[kind]
    yield record, len(text)


def _read_tag(token: re.Match[str]) -> tuple[str, str]:
    if token["tag"]:
        name, value = token["name"].strip(), _ESCAPE.sub(r"\1", token["value"])
    else:
        name, value = token["loose_name"], token["loose_value"].strip(" \t\"'“”„«»")
    return standard_name(name), value


def _skip_aside(text: str, start: int) -> tuple[int, RulesError | None]:
    """Where a variation ends. If it, or a comment, is never closed, the next record is still found."""
    depth, at, problem = 0, start, None
    for token in _IN_VARIATION.finditer(text, start):
        at = token.start()
        if token["next_record"] or token["bracket"] == "{":
            break
        depth += (token["bracket"] == "(") - (token["bracket"] == ")")
        if not depth:
            return token.end(), None
        if depth > MOST_NESTING:
            problem = RulesError(Fault.PDN_TOO_DEEP, limit=str(MOST_NESTING))
            break
    following = _NEXT_RECORD.search(text, at)
    assert following
    return following.start(), problem or RulesError(Fault.PDN_UNCLOSED, text[start : start + 30])
