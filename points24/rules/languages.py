"""The languages of the game, and the one that the locale asks for."""

import locale
import os

LANGUAGES = ("en", "zh")


def locale_language() -> str:
    names = [os.environ.get(variable) for variable in ("LC_ALL", "LC_MESSAGES", "LANG")]
    name = next(filter(None, names), None) or locale.getlocale()[0] or "C"  # Windows sets no variables
    if name.partition(".")[0] not in ("C", "POSIX"):
        name = os.environ.get("LANGUAGE") or name
    return "zh" if name.lower().startswith(("zh", "chinese")) else "en"
