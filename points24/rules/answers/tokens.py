"""From the characters that people type to the few symbols of arithmetic."""

import re
import unicodedata
from typing import NamedTuple

from points24.rules.cards import HALF_WIDTH, LETTERS
from points24.rules.phrase import Problem

BRACKETS = {"(": ")", "[": "]", "{": "}", "<": ">"}
QUOTES = "\"'`“”‘’„«»"

_LOOK_ALIKES = {
    "+": "﹢➕",
    "-": "−–—―‐‑‒﹣➖",
    "*": "×xXｘＸ·⋅∙•・･∗✕✖⨯⨉﹡",
    "/": "÷∕⁄➗:：∶",
    "=": "﹦",
    ",": ";；、､。｡",
    "(": "﹙⦅｟",
    ")": "﹚⦆｠",
    "[": "【〔〖「『｢⟦﹝",
    "]": "】〕〗」』｣⟧﹞",
    "{": "﹛",
    "}": "﹜",
    "<": "〈《⟨",
    ">": "〉》⟩",
}
_SYMBOLS = HALF_WIDTH | {ord(char): symbol for symbol, chars in _LOOK_ALIKES.items() for char in chars}

# The traditional characters of all the commands, and their simplified forms.
_SIMPLIFIED = str.maketrans(
    "給個會無沒換發過題棄組結見績規則幫銷難來點開暫繼續釋準備場確",
    "给个会无没换发过题弃组结见绩规则帮销难来点开暂继续释准备场确",
)
_AS_A_COMMAND = HALF_WIDTH | _SIMPLIFIED

_WORDS = {
    "+": ["plus", "加上", "加"],
    "-": ["minus", "take away", "减去", "减掉", "减", "減去", "減掉", "減"],
    "*": ["times", "multiplied by", "multiply by", "乘以", "乘上", "乘"],
    "/": ["divided by", "divide by", "over", "除以"],
    "=": ["is equal to", "equal to", "equals", "equal", "makes", "gives", "is", "等于", "等於", "得到", "得", "=="],
    ",": ["and then", "then", "然后", "然後"],
}
_MEANINGS = {word: symbol for symbol, words in _WORDS.items() for word in words}
_MEANINGS |= {letter.lower(): str(value) for letter, value in LETTERS.items()}
_WORD = "|".join(word.replace(" ", "[ ]+") for word in _MEANINGS)
SIGN_WORDS = [word for sign in "+-*/" for word in _WORDS[sign]]

_KNOWN_WORDS = {part for word in _MEANINGS for part in word.split()}
_DIGITS = {digit: value for value, digit in enumerate("零一二三四五六七八九")} | {"两": 2, "兩": 2}
_NUMERAL = f"[{''.join(_DIGITS)}十百]+"

_TOKEN = re.compile(
    rf"""(?P<power>\*\*|[\^²³¹⁰⁴-⁹])
      | (?P<forbidden>//|[%!√])
      | (?P<decimal>[0-9]*\.[0-9]+)
      | (?P<joined>0[0-9]+)
      | (?P<word>(?ai:{_WORD})(?!(?<=[A-Za-z])[A-Za-z]))
      | (?P<numeral>{_NUMERAL})
      | (?P<bare_divide>除)
      | (?P<symbol>[0-9]+|[-+*/=,()\[\]{{}}<>])
      | (?P<unknown>[^ ])""",
    re.VERBOSE,
)
# After a result, "!" is joy. Anywhere else it could be a factorial.
_CHEER = re.compile(rf"((?:=|等于|得|equals|makes|is) *(?:[0-9]+|{_NUMERAL})) *!+(?![^ ,])")
_ESCAPE = re.compile(r"\\(?=[-+*/=()\[\]])")  # Markdown's, in an answer that was pasted from a chat
_PROMPT = re.compile(r"^ *(?:(?:[^\W\d_][\w .']*)?[>＞]+ *)+")
_LABEL = re.compile(
    r"^ *(?:解答|答案[是为為]?|答(?!案)|(?:the )?answer(?: is)?)[ :：]*(?=.*[^\W是为為])", re.IGNORECASE
)


class Token(NamedTuple):
    symbol: str
    at: int  # where it stands in the typed text
    spaced: bool = False  # there is a space before it


class Unreadable(Problem):
    """Text that is not arithmetic; the fact `at` says where."""


def tokenize(typed: str) -> list[Token]:
    text = bare(typed).translate(_SYMBOLS).replace(". ", ", ")
    text = _CHEER.sub(lambda match: match[1].ljust(len(match[0])), text)
    tokens = []
    for match in _TOKEN.finditer(text):
        at, kind = match.start(), match.lastgroup
        if kind == "numeral":
            symbol = _in_digits(match[0], at)
        elif kind == "decimal":
            symbol = _in_plain_form(match[0])
        elif kind in ("word", "symbol"):
            symbol = _MEANINGS.get(" ".join(match[0].lower().split()), match[0])
        elif kind == "bare_divide":
            raise Unreadable("bare_divide", at=at, sign="除", wanted="除以")
        else:
            raise Unreadable(str(kind), at=at, sign=typed[at : match.end()])
        tokens.append(Token(symbol, at, text[at - 1 : at] == " "))
    return tokens


def is_a_number(symbol: str) -> bool:
    """Tell a whole number or a decimal from a sign."""
    return symbol[:1].isdigit()


def first_decimal_in(typed: str) -> int:
    """Give the place of the first number that is not whole."""
    return next(token.at for token in tokenize(typed) if "." in token.symbol)


def _in_plain_form(decimal: str) -> str:
    """Write .50 as 0.5, and 4.0 as 4."""
    whole, _, part = decimal.partition(".")
    return f"{int(whole or 0)}.{part.rstrip('0')}".rstrip(".")


def _in_digits(numeral: str, at: int) -> str:
    """Write a Chinese number below a thousand, such as 二十四, in digits."""
    parts = re.fullmatch("(?:([^十百])百零?)?(?:([^十百])?(十))?([^十百])?", numeral)
    if not parts:
        raise Unreadable("joined", at=at)
    hundreds, tens, ten, ones = parts.groups()
    return str(100 * _DIGITS.get(hundreds, 0) + (10 * _DIGITS.get(tens, 1) if ten else 0) + _DIGITS.get(ones, 0))


def has_arithmetic(typed: str) -> bool:
    """Tell whether the line is a try at an answer, however badly written, and not just something said."""
    text = re.sub("[A-Za-z']{2,}", _known_or_hidden, bare(typed).translate(HALF_WIDTH)).translate(_SYMBOLS)
    numbers = signs = strangers = 0
    for match in _TOKEN.finditer(text):
        symbol = _MEANINGS.get(" ".join(match[0].lower().split()), match[0])
        numbers += symbol[-1].isdecimal() or match.lastgroup == "numeral"
        signs += symbol in ("+", "-", "*", "/") or match.lastgroup in ("power", "bare_divide")
        strangers += match.lastgroup == "unknown"
    if strangers:  # among other words, "a" and 一 are no cards
        return bool(signs and re.search("[0-9]", text))
    return numbers > 1 or bool(numbers and signs)


def _known_or_hidden(word: re.Match[str]) -> str:
    """Replace an unknown word with "?". Otherwise the x of "next" would be read as a sign, and its t as a ten."""
    return word[0] if word[0].lower() in _KNOWN_WORDS or re.fullmatch("(?i)([ajqkt]?x)+[ajqkt]?", word[0]) else "?"


def has_other_words(typed: str) -> bool:
    """Tell whether the text has words that are no part of any answer."""
    text = re.sub(r"\\[A-Za-z]+", " ", bare(typed)).translate(HALF_WIDTH)
    if "?" in (_known_or_hidden(word) for word in re.finditer("[A-Za-z]{2,}", text)):
        return True
    unknown = (match[0] for match in _TOKEN.finditer(text.translate(_SYMBOLS)) if match.lastgroup == "unknown")
    return any(unicodedata.category(char) == "Lo" for char in unknown)


def plain_word(typed: str) -> str:
    """Spell the text as a command is spelt: lower case, half width, simplified, without quotes or closing marks."""
    return " ".join(bare(typed).translate(_AS_A_COMMAND).rstrip("!").casefold().split())


def depth(typed: str) -> int:
    """Count the most brackets that are open at once."""
    deepest = level = 0
    for char in typed.translate(_SYMBOLS):
        level = max(0, level + (char in BRACKETS) - (char in BRACKETS.values()))
        deepest = max(deepest, level)
    return deepest


def bare(typed: str) -> str:
    """Blank out what is invisible, a pasted prompt, a label, quotes, escapes and a full stop. Marks still line up."""
    is_all_visible = typed.isascii() and typed.isprintable()
    text = typed if is_all_visible else "".join(" " if _invisible(char) else char for char in typed)
    text = _ESCAPE.sub(" ", text).replace("——", "— ")
    text = _PROMPT.sub("", text).rjust(len(text))
    text = _LABEL.sub("", text).rjust(len(text))
    quotes = " ＂＇" + QUOTES
    text = text.rstrip(quotes + ".。．｡")
    text = text.lstrip(quotes).rjust(len(text))
    return re.sub("^( *)[「『]([^「『」』]*)[」』]$", r"\1 \2", text)  # Chinese quotes that double as brackets


def _invisible(char: str) -> bool:
    return char.isspace() or char == "\N{VARIATION SELECTOR-16}" or unicodedata.category(char) == "Cf"
