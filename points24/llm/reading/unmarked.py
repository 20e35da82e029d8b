"""The last answer among a model's words, where no mark points it out."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import dropwhile

from points24.llm.reading.prose import (
    Equation,
    Found,
    equations_backwards,
    numbers_in,
    steps_in,
    words_before_arithmetic,
)
from points24.llm.reading.remarks import claims_in, is_a_plain_claim, is_denied, rejects, searches_on
from points24.rules.answers.parser import value_of, values_on_the_way
from points24.rules.judge import is_readable

ROUNDING = Fraction(1, 50)  # how far off a step with rounded decimals may be
_A_CHECK = re.compile(r"(?:\bcheck|\bverif|验算|验证|检验)[^\n.。]*\Z", re.I)
_A_BOUND = re.compile(r"(?:largest|biggest|maximum|at most|最[大多])[^\n.。]*\Z", re.I)
_END_OF_A_LINE = re.compile(r" *(?:\n|\Z)")
_END_OF_A_CLAUSE = re.compile(r"[ *)]*(?:[\n.,;!。，；！]|\Z)")


class Prose:
    """A reply, or what follows its marked answer, without markup."""

    def __init__(self, text: str, cards: list[int], target: int) -> None:
        self.text, self.cards, self.target = text, cards, target
        equations = dropwhile(self._is_only_mentioned, equations_backwards(text, cards))
        self._last = next(equations, None)
        self._earlier: Iterator[Equation] = equations

    def last_answer(self) -> Found | None:
        """Give the last expression, run of steps or claim. Give None if there is none, or if it is taken back."""
        claims = claims_in(self.text, self._last.end if self._last else 0)
        claim = claims[-1] if claims and not searches_on(self.text[claims[-1].end :]) else None
        if claim and is_a_plain_claim(claim, self.text):
            return claim
        answer = self._last_arithmetic()
        return answer if not claim or (answer and self._is_said_to_make_the_target(answer)) else claim

    def replaces_a_mark(self, answer: Found) -> bool:
        """Tell a new answer from one that only checks the marked answer, works it through or remarks on another."""
        if answer.expression is None:
            return is_a_plain_claim(answer, self.text)
        if self._follows(_A_CHECK, answer.start):
            return False
        worked, _, stated = answer.expression.partition(" = ")
        begins_its_line = self._begins_its_line(answer.start)
        if "=" in stated:  # steps on several lines are the working
            return "\n" not in self.text[answer.start : answer.end]
        if numbers_in(worked) != self.cards:
            return begins_its_line and not stated
        if self._is_said_to_make_the_target(answer):
            return True
        return bool(_END_OF_A_CLAUSE.match(self.text, answer.end)) and (begins_its_line or not stated)

    def rejects_what_came_before(self) -> bool:
        """Tell whether this text takes back the marked expression that it follows, at once or after a check."""
        if self._last and self._follows(_A_CHECK, self._last.start) and self._is_rejected(self._last.end):
            return True
        return self._is_rejected(0)

    def _last_arithmetic(self) -> Found | None:
        if not (last := self._last) or is_denied(self.text, last.start) or self._is_rejected(last.end):
            return None
        if numbers_in(last.worked) == self.cards:
            return last.as_an_answer
        whole = next((each for each in self._earlier if numbers_in(each.worked) == self.cards), None)
        if whole and not self._is_worked_through(whole, by=last):
            whole = None
        steps = next(reversed(steps_in(self.text, self.cards)), None)
        if steps and steps.end == last.end and not (whole and "." in str(steps.expression)):  # decimals are rounded
            return steps
        if whole:
            return whole.as_an_answer
        is_repeated = steps and self._stands(steps) and _is_a_step_of(last, [Fraction(self.target)])
        return steps if is_repeated else last.as_an_answer

    def _is_only_mentioned(self, equation: Equation) -> bool:
        """Tell whether this is only part of a sentence, as in "the key is 7 * 7." and not in "Next, 7 * 7"."""
        if equation.result and equation.result != str(self.target) and self._follows(_A_BOUND, equation.start):
            return True  # it is the reason for a claim
        if equation.result or len(numbers_in(equation.worked)) >= len(self.cards):
            return False
        stands_alone = self._begins_its_line(equation.start) and _END_OF_A_CLAUSE.match(self.text, equation.end)
        return not (stands_alone or _END_OF_A_LINE.match(self.text, equation.end))

    def _follows(self, words: re.Pattern[str], start: int) -> bool:
        return bool(words.search(self.text, max(0, start - 60), start))

    def _begins_its_line(self, start: int) -> bool:
        return not self.text[max(0, start - 10) : start].rpartition("\n")[2].strip()

    def _is_worked_through(self, whole: Equation, by: Equation) -> bool:
        if not (is_readable(whole.worked) and self._stands(whole.as_an_answer)):
            return False
        return _is_a_step_of(by, values_on_the_way(whole.worked))

    def _stands(self, answer: Found) -> bool:
        return not (is_denied(self.text, answer.start) or self._is_rejected(answer.end))

    def _is_rejected(self, end: int) -> bool:
        """Read the words from here up to the next arithmetic, which those after it would be about."""
        return rejects(words_before_arithmetic(self.text, end), self.target)

    def _is_said_to_make_the_target(self, answer: Found) -> bool:
        return str(answer.expression).removesuffix(".0").endswith(f"= {self.target}")


def _is_a_step_of(equation: Equation, values: list[Fraction]) -> bool:
    """Tell whether this equation truly arrives at one of these values, as one that works an answer through does."""
    if not (equation.result and is_readable(equation.worked) and is_readable(equation.result)):
        return False
    made, stated = value_of(equation.worked), value_of(equation.result)
    if made is None or stated is None:
        return False
    slack = ROUNDING if "." in equation.worked + equation.result else 0
    return any(max(abs(made - value), abs(stated - value)) <= slack * abs(value) for value in values)
