"""LaTeX and Markdown as the arithmetic that they show. What is not known stays, for the game's reader to refuse."""

import re

_SIGNS = {"times": " * ", "cdot": " * ", "ast": " * ", "div": " / ", "{": "{", "}": "}", "*": "*"}
_SIGN = re.compile(r"\\(times|cdot(?!s)|ast|div|[{}*])")
_SPACING = re.compile(r"\\(?:(?:left|right|[bB]igg?[lr]?|displaystyle|q?quad)(?![a-z])|[,;:! ])")
_LAYOUT = re.compile(r"\\(?:begin|end)\{\w+\*?\}|\\\\|&(?= *=)|\\[()\[\]]")
_BOLD = re.compile(r"(?<![\d)])\*\*(?=\S)([^\n]{1,600}?)(?<=\S)\*\*(?![\d(])")
_BULLET = re.compile(r"(?m)^ *(?:\d+[.)]|[*•-]) +")
# The tokens that end a turn or a text, or pad it, such as <|im_end|>, <end_of_turn> and </s>.
END_TOKEN = re.compile(
    r"<[|｜]?(?:/s|(?:im_|seed:)?(?:end|eo[mst]|pad|return|turn)(?:[_▁]?(?:id|of|text|turn|sentence|response|token)){0,3})"
    r"[|｜]?>",
    re.I,
)
_FENCE = re.compile(r"\A```(?:[a-z]*\n)?|\A[\s$`]+|(?<![\s$`])[\s$`]+\Z")


def squeezed(text: str) -> str:
    """Make each run of blanks one space or one line end, so that no pattern has a long one to search."""
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.split("\n"))))


def plain(text: str) -> str:
    """Take the markup off prose."""
    return _without_latex(_BULLET.sub(" ", _BOLD.sub(r" \1 ", re.sub("[$`]", " ", text))))


def unwrapped(answer: str) -> str:
    """Take the markup off an answer. A minus at its start is no bullet, unless each of several steps has one."""
    answer = _FENCE.sub("", _BOLD.sub(r"\1", answer.strip()))
    lines = answer.splitlines()
    if len(lines) > 1 and all(_BULLET.match(line) and "=" in line for line in lines):
        answer = _BULLET.sub("", answer)
    return _without_latex(answer).strip()


def _without_latex(text: str) -> str:
    if "\\" not in text:
        return text
    text = _SPACING.sub(" ", _LAYOUT.sub(lambda found: "\n" if found[0] == "\\\\" else " ", text))
    text = re.sub(r"(?<=frac) *(\d)", r"{\1}", text)  # \frac34 is \frac{3}{4}
    text = re.sub(r"(frac *\{[^{}]*\}) *(\d)", r"\1{\2}", text)
    for _ in range(8):  # from the innermost braces outwards
        text = re.sub(r"\\[dt]?frac *\{([^{}]*)\} *\{([^{}]*)\}", _fraction, text)
        text = re.sub(r"\\(?:text|math)[a-z]* *\{([^{}]*)\}", r"\1", text)
    return _SIGN.sub(lambda found: _SIGNS[found[1]], text)


def _fraction(match: re.Match[str]) -> str:
    top, bottom = (part.strip() if part.strip().isdigit() else f"({part.strip()})" for part in match.groups())
    return f"({top} / {bottom})"
