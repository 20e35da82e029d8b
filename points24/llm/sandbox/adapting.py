"""Rewriting a model's program so that the sandbox can run it. Here it is only parsed."""

import ast
from typing import NamedTuple

STAND_INS = {"fractions": "_fractions", "operator": "_operator"}
TAKE_FLOATS = ("isclose", "fabs", "floor", "ceil", "sqrt", "isfinite", "isinf", "isnan", "round", "bool")


class Adapted(NamedTuple):
    code: str
    origins: dict[int, int]  # for each line of it, the line of the program


def adapted(program: str) -> Adapted:
    module = ast.parse(program)
    module.body = _without_examples(module.body)
    if "fractions" in program:
        _Fractions().visit(module)
    code = ast.unparse(_Gaps().visit(module))
    pairs = zip(_statements(ast.parse(code)), _statements(module), strict=False)
    return Adapted(code, {new.lineno: old.lineno for new, old in pairs})


def _statements(module: ast.Module) -> list[ast.stmt]:
    return [node for node in ast.walk(module) if isinstance(node, ast.stmt)]


def _without_examples(statements: list[ast.stmt]) -> list[ast.stmt]:
    """Leave out what calls the program's functions to show them off, prints or asks, and what depends on that."""
    showy, kept = {"solve", "main", "print", "input", "__name__"}, []
    for statement in statements:
        names = [node for node in ast.walk(statement) if isinstance(node, ast.Name)]
        assigned = {name.id for name in names if isinstance(name.ctx, ast.Store)}
        is_a_definition = isinstance(statement, ast.FunctionDef | ast.ClassDef) or assigned == {"solve"}
        if is_a_definition or showy.isdisjoint(name.id for name in names):
            kept.append(statement)
        else:
            showy.update(assigned)
    return kept


class _Gaps(ast.NodeTransformer):
    """Rewrites the syntax that Monty lacks into calls of our stand-ins."""

    def visit_Import(self, node: ast.Import) -> list[ast.stmt]:
        lines = [
            f"{alias.asname or alias.name} = {STAND_INS[alias.name]}"
            if alias.name in STAND_INS
            else f"import {ast.unparse(alias)}"
            for alias in node.names
        ]
        return _in_place_of(node, lines)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> list[ast.stmt]:
        if node.module == "__future__":
            return []
        if node.module not in STAND_INS:
            return [node]
        everything = ["Fraction"] if node.module == "fractions" else ["add", "sub", "mul", "truediv"]
        aliases = [ast.alias(name) for name in everything] if node.names[0].name == "*" else node.names
        module = STAND_INS[node.module]
        return _in_place_of(node, [f"{alias.asname or alias.name} = {module}.{alias.name}" for alias in aliases])

    def visit_GeneratorExp(self, node: ast.GeneratorExp) -> ast.expr:
        """Wrap a generator expression in an iterator. Monty makes a list of it, which `next` does not take."""
        self.generic_visit(node)
        return ast.Call(ast.Name("_iter"), [node], [])

    def visit_Call(self, node: ast.Call) -> ast.AST:
        return ast.Constant(None) if _called(node) == "setrecursionlimit" else self.generic_visit(node)


class _Fractions(ast.NodeTransformer):
    """Makes `a < b`, `if b`, `b and a / b` and `math.isclose(a, b)` work for the stand-in."""

    def visit(self, node: ast.AST) -> ast.AST:
        self.generic_visit(node)
        match node:
            case ast.Compare() if any(isinstance(sign, ast.Lt | ast.LtE | ast.Gt | ast.GtE) for sign in node.ops):
                node.left, node.comparators = _plain(node.left), list(map(_plain, node.comparators))
            case ast.If() | ast.IfExp() | ast.While() | ast.Assert():
                node.test = _plain(node.test)
            case ast.UnaryOp(op=ast.Not()):
                node.operand = _plain(node.operand)
            case ast.BoolOp():
                node.values[:-1] = [ast.Call(ast.Name("_testable"), [value], []) for value in node.values[:-1]]
            case ast.comprehension():
                node.ifs = list(map(_plain, node.ifs))
            case ast.Call() if _called(node) in TAKE_FLOATS:
                node.args = list(map(_plain, node.args))
            case ast.Call() if _called(node) in ("map", "filter") and node.args and ast.unparse(node.args[0]) == "bool":
                node.args[0] = ast.Name("_truth")
        return node


def _called(call: ast.Call) -> str:
    return getattr(call.func, "attr", "") or getattr(call.func, "id", "")


def _plain(node: ast.expr) -> ast.expr:
    if isinstance(node, ast.BoolOp):
        return ast.BoolOp(node.op, list(map(_plain, node.values)))
    if isinstance(node, ast.Compare | ast.Constant | ast.Starred):
        return node
    return ast.Call(ast.Name("_plain"), [node], [])


def _in_place_of(node: ast.stmt, lines: list[str]) -> list[ast.stmt]:
    return [ast.copy_location(ast.parse(line).body[0], node) for line in lines]
