"""Writing an expression with no needless bracket. An answer that was made step by step has many."""

from calc_24_points import KIND, Written
from points24.rules.answers.parser import NEGATE, tree_of


def tidy(expression: str) -> str:
    return _write(tree_of(expression))


def _write(tree: Written, is_first: bool = True) -> str:
    if isinstance(tree, int):
        return str(tree)
    sign, left, *others = tree
    if sign == NEGATE:
        negated = f"-{left}" if isinstance(left, int) else f"-({_write(left)})"
        return negated if is_first else f"({negated})"
    kind, right = KIND[sign], others[0]
    first = f"({_write(left)})" if _binds(left) < kind else _write(left, is_first)
    is_enclosed = _binds(right) < kind or (_binds(right) == kind and sign in "-/")
    second = f"({_write(right)})" if is_enclosed else _write(right, is_first=False)
    return f"{first} {sign} {second}"


def _binds(tree: Written) -> float:
    return float("inf") if isinstance(tree, int) or tree[0] == NEGATE else KIND[tree[0]]
