"""The words that a player can type in place of an answer."""

from difflib import get_close_matches

from points24.rules.answers.tokens import has_arithmetic, plain_word
from points24.rules.judge import MAX_LENGTH
from points24.rules.phrase import Phrase
from points24.rules.play.payloads import Line
from points24.screens.lines import note

SPELLINGS = {
    "hint": ["hint", "hint please", "clue", "提示", "给个提示"],
    "help": ["help", "answer", "solution", "idk", "i don't know", "help me", "求助", "答案", "不会", "不知道"],
    "none": ["none", "no solution", "impossible", "unsolvable", "n/a", "无解", "没有解", "没解"],
    "deal": [
        *("deal", "skip", "next", "give up"),
        *("换牌", "发牌", "重新发牌", "跳过", "下一题", "下一局", "放弃", "换一组"),
    ],
    "pass": ["pass", "过"],
    "exit": ["exit", "quit", "bye", "退出", "结束", "再见", "不玩了"],
    "score": ["score", "stats", "成绩", "得分"],
    "rules": ["?", "rules", "规则", "帮助"],
    "undo": ["undo", "撤销", "撤消"],
    "all": ["all", "全部"],
    "cards": ["cards", "看牌"],
}
# These might mean something else, so the command is only offered.
LIKELY_MEANINGS = {
    "h": "hint",
    "show": "help",
    "no": "none",
    "no way": "none",
    "new": "deal",
    "back": "undo",
    "q": "exit",
    "帮助": "help",  # it shows the rules as well
    "解答": "help",
    "太难了": "help",
    "算不出来": "help",
    "结束24点": "exit",
}
COMMANDS = {word: command for command, words in SPELLINGS.items() for word in words}


def read_command(typed: str) -> str | None:
    return COMMANDS.get(plain_word(typed).replace("’", "'"))


def near_command(typed: str) -> str | None:
    """Give the command that a slip such as "hlep" was meant to be."""
    word = plain_word(typed)
    if any(char.isdigit() for char in word) or word in LIKELY_MEANINGS or has_arithmetic(word[:MAX_LENGTH]):
        return None
    candidates = [spelling for spelling in COMMANDS if abs(len(spelling) - len(word)) <= 2]
    # Most Chinese commands have two characters, so one slip is half of it.
    matches = get_close_matches(word, candidates, n=1, cutoff=0.7 if word.isascii() else 0.5)
    return COMMANDS[matches[0]] if matches else None


def likely_command(typed: str) -> str | None:
    """Give the command that a doubtful word such as "q" may mean."""
    return LIKELY_MEANINGS.get(plain_word(typed))


def is_only_talk(typed: str) -> bool:
    """Tell whether a line is neither a command nor an answer. One that is too long is left to the judge to refuse."""
    return len(typed) <= MAX_LENGTH and not (read_command(typed) or has_arithmetic(typed))


def suggestion(command: str) -> Line:
    """Offer a command, by the word that the prompt uses for it."""
    return note("did_you_mean", command=Phrase(f"command_{command}"))
