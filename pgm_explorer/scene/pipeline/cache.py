"""Results that pass from scene to scene for as long as their inputs stay the same."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, Self, TypeVar

from pgm_explorer.base.progress import Progress, unwatched

T = TypeVar("T")
# For each name, the inputs of the latest result, and that result.
Memo = dict[Hashable, tuple[object, Any]]
COMPUTING = "Computing"  # the task of every job that does not name its own


@dataclass(frozen=True)
class Job:
    """A result that was left pending. The jobs of one `task` run one after another."""

    task: str
    name: Hashable
    inputs: object
    compute: Callable[[Any], object] = field(compare=False)
    replaces_draft: bool = False


@dataclass
class _Store:
    memo: Memo
    jobs: dict[Hashable, Job] = field(default_factory=dict)
    waits: int = 0  # how often a result was pending


class ResultCache:
    """A cache of named results. If it is blocking, it computes whatever it is asked for.

    The window's cache does not block. A slow result is None, which shows as pending, until its job
    has run on a worker.
    """

    def __init__(
        self, memo: Memo | None = None, *, blocking: bool = True, progress: Progress = unwatched
    ) -> None:
        self.blocking, self.progress = blocking, progress
        self._store = _Store({} if memo is None else memo)

    @property
    def jobs(self) -> dict[Hashable, Job]:
        return self._store.jobs

    def shared(self) -> "ResultCache":
        """Return a cache with the same contents that holds no reference to this object.

        A part of an analysis uses it, since a cycle would keep each frame's arrays in memory.
        """
        cache = ResultCache(blocking=self.blocking, progress=self.progress)
        cache._store = self._store
        return cache

    def cached(self, name: Hashable, inputs: object, compute: Callable[[], T]) -> T:
        """Return the result of `compute`, which runs only if `inputs` differ from last time."""
        entry = self._store.memo.get(name)
        if entry is not None and entry[0] == inputs:
            return entry[1]
        waits, result = self._store.waits, compute()
        if waits == self._store.waits:  # otherwise the result lacks something that is pending
            self._store.memo[name] = (inputs, result)
        return result

    def deferred(
        self,
        name: Hashable,
        inputs: object,
        compute: Callable[[Self], T],
        *,
        slow: bool,
        task: str = COMPUTING,
    ) -> T | None:
        """Return the same as `cached`, or None for now if the work is `slow` and may not block.

        `compute` must get other results, and report its progress, through the cache it is given.
        """
        if slow and not self.blocking and not self.holds(name, inputs):
            self.jobs[name] = Job(task, name, inputs, compute)
            self._store.waits += 1
            return None
        waits, result = self._store.waits, self.cached(name, inputs, lambda: compute(self))
        return result if waits == self._store.waits else None

    def drafted(
        self,
        name: Hashable,
        inputs: object,
        compute: Callable[[Self], T],
        draft: Callable[[Any], T],
    ) -> T:
        """Return the same as a slow `deferred`, but with a draft in place of None.

        `draft` gets the latest result or draft, whatever its inputs were, or None.
        """
        latest = name, "latest"
        if self.blocking or self.holds(name, inputs):
            result = self.cached(name, inputs, lambda: compute(self))
            self._store.memo[latest] = inputs, result
            return result
        self.jobs[name] = Job(COMPUTING, name, inputs, compute, replaces_draft=True)
        return self.cached(latest, inputs, lambda: draft(self.previous(latest)))

    def discard_stale(self, name: Hashable, inputs: object) -> None:
        """Free a large result of other inputs now, and not only when its successor is ready."""
        if not self.holds(name, inputs):
            self._store.memo.pop(name, None)

    def holds(self, name: Hashable, inputs: object) -> bool:
        entry = self._store.memo.get(name)
        return entry is not None and entry[0] == inputs

    @property
    def pending(self) -> bool:
        return any(job.task == COMPUTING for job in self.jobs.values())

    def previous(self, name: Hashable) -> Any:
        """Return the last result of this name, whatever its inputs were, or None."""
        return self._store.memo.get(name, (None, None))[1]

    def detached(self, job: Job) -> Callable[[Progress], Memo]:
        """Return the job as work for another thread, which fills a copy of the memo."""
        before = dict(self._store.memo)

        def work(progress: Progress) -> Memo:
            memo = dict(before)
            self._for_worker(memo, progress).deferred(job.name, job.inputs, job.compute, slow=True)
            return {name: entry for name, entry in memo.items() if entry is not before.get(name)}

        return work

    def adopt(self, results: Memo) -> None:
        """Take over the results of `detached` work."""
        self._store.memo.update(results)
        if any(job.replaces_draft and name in results for name, job in self.jobs.items()):
            self.drop_jobs(COMPUTING)  # they were asked for with the draft among their inputs
        self._store.jobs = {
            name: job
            for name, job in self.jobs.items()
            if name not in results or results[name][0] != job.inputs
        }

    def drop_jobs(self, task: str) -> None:
        self._store.jobs = {name: job for name, job in self.jobs.items() if job.task != task}

    def _for_worker(self, memo: Memo, progress: Progress) -> "ResultCache":
        return ResultCache(memo, progress=progress)
