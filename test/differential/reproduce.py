"""Holds errors and warnings to the runs.

On each of its targets, some run with the witness's inputs must fail as the message says. A finding
that assumes nothing must do so in every world. One that assumes a test may instead be shown by a
run in which that test is forced, if the test is of a kind that may be assumed.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from findings import FORMS, Finding
from runs import Program, Query, every_run
from sources import Fault, Source

STOPS = re.compile(r"\b(abort|exit|assert|throw)\b")
VALIDATED = re.compile(r"\bs\d+\b")


def assumable_lines(source: Source, finding: Finding, is_all_in_sight: bool) -> tuple[int, ...]:
    number = source.case_at[finding.line]
    span = source.spans[number]
    sizes = set(VALIDATED.findall(source.text_of(finding.line)))
    lines = {
        line
        for line in finding.assumed
        if line in span and sizes.isdisjoint(VALIDATED.findall(source.text_of(line)))
    }
    # A test that is written twice has one note.
    texts = {source.text_of(line).strip() for line in lines}
    lines |= {line for line in span if source.text_of(line).strip() in texts}
    if is_all_in_sight and not source.cases[number].is_open:
        # The source decides every test, so only one that leads to a stop may be assumed.
        last_stop = max((line for line in span if STOPS.search(source.text_of(line))), default=0)
        lines = {line for line in lines if line <= last_stop}
    return tuple(sorted(lines))


def with_witness(source: Source, finding: Finding, query: Query) -> Query:
    """Inputs that the witness leaves out, or names in another way, keep all their values."""
    case = source.cases[query.case]
    inputs = dict(zip(case.inputs, query.inputs))
    for name, value in finding.witness().items():
        if name in ("a", "b"):
            inputs[name] = (int(value),)
        elif case.extra and name == case.extra.name:
            inputs["extra"] = tuple(case.extra.numbers_of(value))
    return query._replace(inputs=tuple(inputs.values()))


class Trial:
    """One finding against the runs, with the tests on the `forced` lines going every way."""

    def __init__(self, source: Source, finding: Finding, forced: tuple[int, ...] = ()) -> None:
        self.finding = finding
        number = source.case_at[finding.line]
        self.any_inputs = {
            target: every_run(source, number, target)._replace(assumed=forced)
            for target in finding.targets
        }
        self.witnessed = {
            target: with_witness(source, finding, query)
            for target, query in self.any_inputs.items()
        }

    def queries(self) -> list[Query]:
        return [*self.any_inputs.values(), *self.witnessed.values()]

    def objection(self, program: Program) -> str | None:
        finding, claim = self.finding, self.finding.claim()
        if not claim:
            return "unknown message"
        of_check = sum(each for _, each, _ in FORMS[finding.check])
        shown = []
        for target in finding.targets:
            as_said = [
                launch
                for launch in program.answers[self.witnessed[target]]
                if launch.line == finding.line and claim.is_shown_by(launch)
            ]
            fails_otherwise = not finding.gives_figures_for(target) and any(
                launch.line == finding.line and launch.breaches & of_check
                for launch in program.answers[self.any_inputs[target]]
            )
            if not as_said and not fails_otherwise:
                return "false finding"
            shown += as_said
        if not shown:
            return "false finding"
        if not finding.assumes and not any(each.sure_breaches & claim.breach for each in shown):
            return "unstated assumption"
        return None


def objections(trials: list[Trial], program: Program) -> list[tuple[Finding, str]]:
    program.ask(query for trial in trials for query in trial.queries())
    return [(trial.finding, why) for trial in trials if (why := trial.objection(program))]


def finding_faults(
    source: Source,
    program: Program,
    findings: list[Finding],
    tally: Counter[str],
    is_all_in_sight: bool = True,
) -> Iterator[Fault]:
    failed = objections([Trial(source, finding) for finding in findings], program)
    # Which tests those assume is not known, so they cannot be forced.
    tally["not checked: too many assumptions"] += sum(each.assumes_more for each, _ in failed)
    failed = [(finding, why) for finding, why in failed if not finding.assumes_more]
    retried = [
        Trial(source, finding, assumable_lines(source, finding, is_all_in_sight))
        for finding, _ in failed
    ]
    left = objections(retried, program)
    tally["shown only by forcing a test"] += len(failed) - len(left)
    for finding, why in left:
        yield Fault(finding.line, why, str(finding))


def missed_assumptions(source: Source, findings: list[Finding]) -> Iterator[Fault]:
    assumed = {line for finding in findings for line in finding.assumed}
    for case, span in zip(source.cases, source.spans):
        if case.must_assume:
            test = next(line for line in span if "TEST(" in source.mocked[line - 1])
            if test not in assumed:
                yield Fault(test, "missed finding", "no finding has a note that assumes this test")
