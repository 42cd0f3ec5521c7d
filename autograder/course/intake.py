"""Sorting the attempts of a file: whose each is, and whether it is new. Nothing is marked or stored."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from autograder.course.course import Work
from autograder.course.editions import Edition
from autograder.course.imported import FileSummary
from autograder.course.repeats import Repeats, fingerprint
from autograder.course.scoring import days_late
from autograder.course.students import Directory, Doubt, describe, identifiers, name_key
from autograder.course.submissions import TIME, Answers, Override, Submission, compact, in_order
from autograder.errors import AutograderError, counted, listing
from autograder.lms.records import Attempt, Batch, Identity, Skipped

Owner = str | Identity
"""A student's id, or for what is held, who it claims to be."""
Arrivals = dict[Submission, Attempt]


@dataclass(frozen=True)
class Options:
    mapping: Path | None = None
    dates: str | None = None
    on_time: bool = False
    """Take attempts that have no time as on time."""
    submitted: datetime | None = None
    """The time of attempts that have none."""
    as_set: bool = False
    """Mark under the stored version although the exercise files have been edited."""
    dry_run: bool = False


class Intake:
    def __init__(
        self, work: Work, edition: Edition, directory: Directory, stored: list[Submission], options: Options
    ) -> None:
        self.work, self.edition, self.directory, self.options = work, edition, directory, options
        self.by_owner: defaultdict[Owner, list[Submission]] = defaultdict(list)
        for each in stored:
            for owner in (each.student, each.claim):
                if owner is not None:
                    self.by_owner[owner].append(each)
        self.students: set[str] = set()
        self.new: list[Submission] = []
        self.amended: list[Submission] = []
        self.placed: list[Submission] = []
        """Held until now, when a roster has made plain whose they are."""
        self.vouched: list[Submission] = []
        """New, with a time that the instructor has answered for."""

    def take(self, name: str, batch: Batch, source: int, same_file: Collection[int]) -> FileSummary:
        summary = FileSummary(name, batch.format, list(batch.skipped), batch.unused, list(batch.notes))
        repeats = Repeats(self.work.course, same_file, bool(self.options.mapping or self.options.dates))
        timeless: list[Attempt] = []
        for owner, came in self._by_owner(batch, source, summary).items():
            known = self._known(owner, came)
            pairs = repeats.pair(list(came), known)
            for new, attempt in came.items():
                if old := pairs.get(new):
                    self._meet_again(old, new, repeats, summary)
                    continue
                self._require_whole_exercises(new, known, batch, name)
                if not self._time_is_settled(new, attempt):
                    timeless.append(attempt)
                self._add(owner, new, summary)
            if isinstance(owner, str):
                self.students.add(owner)
                self._check_order(owner, came, pairs, repeats, summary)
        if timeless:
            raise self._lacks_times(name, timeless)
        return summary

    def _by_owner(self, batch: Batch, source: int, summary: FileSummary) -> dict[Owner, Arrivals]:
        people = dict(self._identify(dict.fromkeys(attempt.who for attempt in batch.attempts)))
        asked = {name for attempt in batch.attempts for name in attempt.answers}
        places = {part.name: (part.exercise, part.part) for part in self.edition.parts}
        about = {places[name][0] for name in asked} or self.edition.by_id.keys()
        arrivals: defaultdict[Owner, Arrivals] = defaultdict(dict)
        for attempt in batch.attempts:
            answers: Answers = {id: {} for id in self.edition.by_id if id in about}
            for name, text in attempt.answers.items():
                exercise, part = places[name]
                answers[exercise][part] = text
            times = attempt.possible_times or ((attempt.time,) if attempt.time else ())
            new = Submission(
                compact(answers), times, attempt.number, attempt.place, attempt.folder, attempt.problem
            )
            new.source, found = source, people[attempt.who]
            if isinstance(found, str):
                new.student = found
            else:
                new.claim, new.doubt = attempt.who, found
            came = arrivals[new.student or attempt.who]
            if (
                came
                and attempt.who != Identity()
                and fingerprint(last := next(reversed(came))) == fingerprint(new)
            ):
                summary.skipped.append(Skipped(new.place, f"it repeats {last.place}"))
            else:
                came[new] = attempt
        return arrivals

    def _identify(self, people: Collection[Identity]) -> Iterator[tuple[Identity, str | Doubt]]:
        directory = self.directory
        names = Counter(name_key(who.name) for who in people)
        ids = {who.id or who.username for who in people}
        closed = directory.has_roster or bool(self.edition.own_data)
        for who in people:
            found = directory.match(who, by_name=not who.name or names[name_key(who.name)] == 1)
            if isinstance(found, str):
                directory.fill_gaps(found, who)
            elif found is None:
                likely = [id for id in directory.twins(who) if id not in ids]
                likely += [id for id in directory.namesakes(who) if directory.could_be(id, who)]
                nameless = not who.name and not any(identifiers(who))
                found = directory.doubt(who) if closed or likely or nameless else directory.add(who)
            yield who, found

    def _known(self, owner: Owner, came: Arrivals) -> list[Submission]:
        owners = dict.fromkeys([owner, *(attempt.who for attempt in came.values())])
        return list(dict.fromkeys(each for key in owners for each in self.by_owner.get(key, ())))

    def _meet_again(self, old: Submission, new: Submission, repeats: Repeats, summary: FileSummary) -> None:
        typed = old.typed
        amended = repeats.amend(old, new)
        if amended and old.n:
            self.amended.append(old)
        if old.held and new.student:
            old.student = new.student
            self.by_owner[new.student].append(old)
            self.placed += [old] if old.n else []
            summary.graded += 1
        elif old.held:
            summary.held.append(self._why_held(new))
        elif amended:
            summary.updated += 1
            if old.typed != typed:
                summary.notes.append(f"{new.place} changes the answers of {old.student}'s earlier attempt.")
        else:
            summary.known += 1

    def _add(self, owner: Owner, new: Submission, summary: FileSummary) -> None:
        self.new.append(new)
        self.by_owner[owner].append(new)
        if new.student:
            summary.graded += 1
        else:
            summary.held.append(self._why_held(new))

    def _why_held(self, held: Submission) -> str:
        assert held.claim and held.doubt
        return f"{held.place} ({describe(held.claim)}): {held.doubt.told(self.directory.students)}"

    def _time_is_settled(self, new: Submission, attempt: Attempt) -> bool:
        """False if the late policy needs a time that neither the file nor the instructor has given."""
        work, options = self.work, self.options
        if len(new.times) == 1 or len({days_late(work, time, work.due) for time in new.times}) == 1:
            return True
        if options.submitted:
            new.times = (options.submitted,)
        elif not options.on_time:
            return work.rules.late is None or new.is_empty_row
        elif attempt.late:  # The LMS says otherwise, so it is left for review.
            return True
        new.overrides[TIME] = Override(0, "", "", datetime.now(UTC), "")
        self.vouched.append(new)
        return True

    def _lacks_times(self, name: str, attempts: list[Attempt]) -> AutograderError:
        doubt = next((attempt.time_doubt for attempt in attempts if attempt.time_doubt), "")
        lacking = f"{counted(len(attempts), 'attempt')} ({listing(attempt.place for attempt in attempts[:3])}"
        fault = doubt or (
            f"{name} gives no time for {lacking}{', ...' * (len(attempts) > 3)}). "
            "Use a download that has times, or add a `submitted` column."
        )
        return AutograderError(
            f"{self.work.name} has a late policy, which needs each attempt's time. {fault} Or answer for the "
            "missing times with --on-time or --submitted TIME. Nothing was imported."
        )

    def _check_order(
        self,
        student: str,
        came: Arrivals,
        pairs: dict[Submission, Submission],
        repeats: Repeats,
        summary: FileSummary,
    ) -> None:
        """Which attempt is the last must not be a guess."""
        live = [each for each in self.by_owner[student] if each.student == student and not each.discarded]
        if len(live) < 2 or (self.work.rules.keep == "best" and not self.work.rules.attempts):
            return
        ordered = in_order(live, self.work.course)
        doubt = next((attempt.time_doubt for attempt in came.values() if attempt.time_doubt), "")
        if doubt and ordered != in_order(live, self.work.course, reading=-1):
            raise AutograderError(
                f"The order of {student}'s attempts is in doubt. {doubt} Nothing was imported."
            )
        last = next(reversed(came))
        undated = not last.times and last.number is None and not last.is_empty_row
        if undated and not repeats.same_file and pairs.get(last, ordered[-1]) is not ordered[-1]:
            summary.notes.append(
                f"{last.place} repeats an attempt of {student} that is not their latest. If they did send it "
                "again, give it a time in a `submitted` column, or discard the later one with `assign`."
            )

    def _require_whole_exercises(
        self, new: Submission, known: list[Submission], batch: Batch, name: str
    ) -> None:
        """Else the second half of a split quiz would replace the first."""
        if not known or known[-1].discarded or known[-1].problem or new.problem:
            return
        before = known[-1].answers
        for exercise, parts in new.answers.items():
            earlier = before.get(exercise, {})
            if parts and earlier and parts.keys().isdisjoint(earlier):
                names = {
                    part.name
                    for part in self.edition.parts
                    if part.exercise == exercise and part.part in earlier
                }
                if all(names.isdisjoint(attempt.answers) for attempt in batch.attempts):
                    raise AutograderError(
                        f"{name} holds only other parts of {exercise} than were imported before, and an "
                        "exercise is marked as a whole. Put all its parts in one file. Nothing was imported."
                    )
