"""The words that a player can type in place of an answer."""

from difflib import get_close_matches

from points24.rules.tokens import plain_word

SPELLINGS = {
    "hint": ["hint", "提示"],
    "help": ["help", "answer", "solution", "求助", "帮助", "答案", "不会"],
    "none": ["none", "no solution", "impossible", "unsolvable", "无解", "没有解", "没解"],
    "deal": ["deal", "skip", "pass", "next", "give up", "换牌", "发牌", "跳过", "下一题", "下一局", "放弃"],
    "exit": ["exit", "quit", "退出"],
    "rules": ["?", "rules", "规则"],
    "undo": ["undo", "撤销", "撤消"],
    "all": ["all", "全部"],
    "cards": ["cards", "看牌"],
}
COMMANDS = {word: command for command, words in SPELLINGS.items() for word in words}


def read_command(typed: str) -> str | None:
    return COMMANDS.get(plain_word(typed))


def near_command(typed: str) -> str | None:
    """The command that a slip such as "hlep" was meant to be."""
    word = plain_word(typed)
    if any(char.isdigit() for char in word):
        return None
    candidates = [spelling for spelling in COMMANDS if abs(len(spelling) - len(word)) <= 2]
    # Most Chinese commands have two characters, so one slip is half of it.
    matches = get_close_matches(word, candidates, n=1, cutoff=0.7 if word.isascii() else 0.5)
    return matches[0] if matches else None
