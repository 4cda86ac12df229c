"""Name a container's mistake. A specific diagnosis needs evidence."""

import re
from itertools import chain

from msgspec.structs import replace

from grader.judge.attempts import Candidate
from grader.judge.containers import BASIC, methods, ring_of
from grader.judge.faults import excerpt, exit_line, explain_fault, finding, unwritten
from grader.judge.shrink import shrink
from grader.judge.snippets import as_python, as_steps, call_code, constructor
from grader.judge.source import quote, text_of
from grader.judge.verdict import Attempt, Finding, Miss, Trial
from grader.results import Text
from grader.sandbox.protocol import Observation
from grader.sandbox.worker.values import ADDS, PREDICATES, TAKES
from grader.suite.model import CallCase
from grader.suite.oracle import REFUSED, play, with_calls

MAX_STEPS = 16  # shown one by one

# One of these is named when it gives the very answers that were seen.
MISTAKEN_MODELS = (
    ("peek-removes", {"get_pop": "pop"}),
    ("wrong-end", {"pop": "popleft"}),
    ("wrong-end", {"popleft": "pop"}),
    ("wrong-end", {"get_pop": "get_popleft"}),
    ("wrong-end", {"append": "appendleft"}),
    ("wrong-end", {"appendleft": "append"}),
    ("wrong-end", {"pop": "popleft", "popleft": "pop", "get_pop": "get_popleft"}),
)
_RETURNS_A_VALUE = re.compile(r"\breturn\b\s*(?!None\b|print\b)[^\s#]")


def explain(
    candidate: Candidate, attempt: Attempt[CallCase], misses: list[Miss[CallCase]]
) -> Finding:
    miss = min(misses, key=lambda each: (each.case.twin, each.seen.fatal, each.step))
    if miss.flaw in ("value", "fault") and not miss.seen.fatal:
        miss = shrink(candidate, attempt.job, miss)
    if miss.seen.fatal:  # it took its place with it, so try ever longer beginnings
        starts = [with_calls(miss.case, miss.case.calls[:n]) for n in range(1, miss.case.size)[:64]]
        tried = candidate.examiner.probe(attempt.job, starts)
        miss = miss._replace(
            step=len(tried) - 1 if tried and tried[-1].fatal else miss.case.size - 1
        )
    calls = miss.case.calls[: miss.step + 1]
    case = replace(with_calls(miss.case, calls), inspect=len(calls) <= MAX_STEPS)
    watched = candidate.examiner.watch(attempt.job, case)
    miss = miss._replace(case=case, step=case.size - 1)
    found = (
        unwritten(candidate.files, watched) or _Clues(candidate, attempt, miss, watched).explain()
    )
    if found.diagnosis == "not-started":
        return found
    evidence = replace(
        found.evidence,
        code=as_python(candidate.exercise, attempt.job.file, case),
        steps=as_steps(miss, watched) if case.inspect and miss.flaw != "shared" else [],
        printed=excerpt(miss.seen.printed or watched.printed),
    )
    return found._replace(evidence=evidence, counterexample=case.counterexample())


class _Clues:
    """A miss at the last of its calls. Each rule gives a diagnosis, or None without evidence."""

    def __init__(
        self,
        candidate: Candidate,
        attempt: Attempt[CallCase],
        miss: Miss[CallCase],
        watched: Observation,
    ) -> None:
        self.candidate, self.attempt, self.miss, self.watched = candidate, attempt, miss, watched
        self.case, seen, files = miss.case, miss.seen, candidate.files
        self.method, self.expected = self.case.calls[-1][0], self.case.expected[-1]
        self.got = "".join(seen.outcomes[miss.step : miss.step + 1])
        self.error = seen.fault if miss.flaw == "fault" else seen.errors.get(miss.step)
        frames = self.error.frames if self.error else []
        self.location = (
            quote(files, frames[-1]) if frames else exit_line(files, watched, self.method)
        )

    def explain(self) -> Finding:
        case, miss, exercise = self.case, self.miss, self.candidate.exercise
        if miss.flaw in ("resized", "shifted"):
            fact = Text(f"fact.{miss.flaw}", {"size": case.capacity or 0})
            # A list that all queues share cannot have each one's size.
            fifo = self.attempt.verdict.failed.get("fifo", ())
            shared = self.attempt.job.fresh or (fifo and all(each.case.twin for each in fifo))
            return finding("shared-state" if shared else "not-a-ring", fact)
        if miss.flaw == "shared":
            return finding("shared-state", Text("fact.shared", {"name": exercise.defines}))
        no_text = self.error and "__str__ returned" in self.error.text
        if (self.error and not no_text) or miss.flaw == "fault":
            made = (
                miss.flaw == "value"
                or self.watched.stores
                or self.watched.exits[1:]
                or miss.seen.fatal
            )
            subject = Text(
                "fact.call", {"call": call_code(case, -1) if made else constructor(exercise, case)}
            )
            seen = replace(miss.seen, fault=self.error)
            found = explain_fault(exercise, self.candidate.files, subject, seen, self.watched)
            if found.diagnosis != "crash" or miss.flaw == "fault":
                return found
        rules = (
            self.by_subject, self.no_return, self.no_wraparound, self.capacity,
            self.mistaken_model, self.wrong_slot,
        )  # fmt: skip
        unplanned = self.error and not text_of(self.location).startswith("raise")
        diagnosis = next(
            filter(None, (rule() for rule in rules)), "crash" if unplanned else "wrong-value"
        )
        # After other takes or peeks, any of them may have done the damage.
        others = methods(case) - {*ADDS, *PREDICATES, self.method}
        unsure = case.twin or (others and diagnosis in ("wrong-value", "wrong-slot"))
        return finding(diagnosis, self.fact(), location=None if unsure else self.location)

    def fact(self) -> Text:
        if self.error:
            result = Text("fact.raised", {"error": self.error.summary})
        else:
            result = (
                Text("fact.returned", {"value": self.got}) if self.got else Text("fact.accepted")
            )
        should = {REFUSED: "raise", "": "accept"}.get(self.expected, "return")
        wanted = Text(f"fact.should-{should}", {"value": self.expected})
        return Text(
            "fact.outcome", {"call": call_code(self.case, -1), "result": result, "wanted": wanted}
        )

    def by_subject(self) -> str | None:
        """Whatever shrinking could not take away is needed for the failure."""
        if self.case.twin:
            return "shared-state"
        if self.method == "__str__":
            return "wrong-str"
        if self.expected == REFUSED and self.method in TAKES:
            return "empty-not-refused"
        falsy = any(not item for _, *given in self.case.calls for item in given)
        return "falsy-item" if falsy and self.case.check in ("values", "explore") else None

    def no_return(self) -> str | None:
        if (
            self.got != "None"
            or not self.location
            or _RETURNS_A_VALUE.search(text_of(self.location))
        ):
            return None
        # A predicate may say no by returning nothing; the mistake is never to say yes.
        answers = (zip(t.case.calls, t.seen.outcomes, strict=False) for t in self.attempt.trials)
        affirms = self.method in PREDICATES and ([self.method], "True") in chain(*answers)
        return None if affirms else "no-return"

    def no_wraparound(self) -> str | None:
        case = self.case
        if case.check not in ("wraparound", "both-ends"):
            return None
        overran = self.error and "index out of range" in self.error.text
        if (overran or case.check == "wraparound") and "ring" in self.attempt.verdict.failed:
            return "not-a-ring"
        if overran:
            return "no-wraparound"
        roomy = with_calls(replace(case, capacity=4 * case.size + 64), case.calls)
        fine = [trial.misses for trial in self.candidate.trials(self.attempt.job, [roomy])] == [[]]
        return "no-wraparound" if fine and case.check == "wraparound" else None

    def capacity(self) -> str | None:
        """Tell a ring that never refuses from one that refuses at the wrong count."""
        if self.case.check != "limits" or self.method == "is_empty":
            return None
        fills = [
            t
            for t in self.attempt.trials
            if t.case.check == "limits" and methods(t.case) <= {*ADDS}
        ]
        for trial in (trial for trial in fills if trial.misses):
            refusal = next((i for i, got in enumerate(trial.seen.outcomes) if got[:1] == "!"), None)
            if refusal not in (None, (trial.case.capacity or 0) - 1):
                return "wrong-capacity"
        if (
            all(trial.case.default_size for trial in fills if trial.misses)
            and self.case.default_size
        ):
            return "wrong-capacity"
        refusal_due = self.expected == REFUSED or (self.method, self.expected) == (
            "is_filled",
            "True",
        )
        overfilled = any(
            m.case.expected[m.step] == REFUSED and m.case.calls[m.step][0] in ADDS
            for t in self.attempt.trials
            for m in t.misses
        )
        return (
            "full-not-refused"
            if refusal_due and (overfilled or any(t.misses for t in fills))
            else None
        )

    def mistaken_model(self) -> str | None:
        charged = self.attempt.verdict.failed.get(self.case.check, [])
        trials = [
            trial
            for trial in self.attempt.trials
            if trial.case.check == self.case.check and all(miss in charged for miss in trial.misses)
        ]
        if self.case.check not in BASIC or not any(trial.misses for trial in trials):
            return None
        fits = (
            name for name, swapped in MISTAKEN_MODELS if all(_predicts(swapped, t) for t in trials)
        )
        return next(fits, None)

    def wrong_slot(self) -> str | None:
        """A take gave a wrong value, from a list that has more slots than items."""
        if self.case.check not in BASIC or self.error or self.method not in TAKES:
            return None
        adds = sum(call[0] in ADDS for call in self.case.calls)
        spare = any(length > adds for stores in self.watched.stores[:1] for _, length, _ in stores)
        return (
            "wrong-slot"
            if (ring_of(self.case, self.watched) if self.case.capacity else spare)
            else None
        )


def _predicts(swapped: dict[str, str], trial: Trial[CallCase]) -> bool:
    seen = trial.seen.outcomes[: trial.misses[0].step + 1 if trial.misses else None]
    predicted = play(trial.case.calls, trial.case.capacity, swapped)
    return all(got == outcome for got, (outcome, _) in zip(seen, predicted, strict=False))
