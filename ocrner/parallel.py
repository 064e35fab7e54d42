"""Work on many cores, through any `concurrent.futures.Executor`, or none."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, as_completed
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from typing import TypeVar

import loky
from threadpoolctl import threadpool_limits

from ocrner.errors import OcrnerError

Item = TypeVar("Item")
Result = TypeVar("Result")

ONE_THREAD = dict.fromkeys(
    ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"], "1"
)


@contextmanager
def workers(jobs: int | None, executor: Executor | None) -> Iterator[Executor | None]:
    """The caller's executor, or else a pool of `jobs` processes, or for one job None."""
    jobs = loky.cpu_count() if jobs is None else jobs
    if jobs < 1:
        raise OcrnerError(f"cannot run {jobs} jobs; give 1 or more")
    if executor or jobs == 1:
        with threadpool_limits(1):
            yield executor
        return
    # Workers that are stopped midway cannot clear up their own temporary files.
    with TemporaryDirectory(prefix="ocrner-", ignore_cleanup_errors=True) as scratch:
        # Unlike the standard pool, loky's never imports the caller's script, which then needs no
        # `if __name__ == "__main__"` on any system. It starts no process until it is given work.
        environment = {**ONE_THREAD, "TMPDIR": scratch}
        pool = loky.ProcessPoolExecutor(jobs, initializer=_follow_parent, env=environment)
        try:
            yield pool
        except BrokenExecutor:
            raise OcrnerError(
                "a worker process died, perhaps for lack of memory; run again with fewer --jobs"
            ) from None
        finally:
            pool.shutdown(kill_workers=True)


def as_finished(
    task: Callable[[Item], Result], items: Sequence[Item], executor: Executor | None
) -> Iterator[tuple[Item, Result]]:
    """Each item with its result, as soon as that is ready."""
    if executor is None or len(items) < 2:
        yield from ((item, task(item)) for item in items)
        return
    pending = {executor.submit(task, item): item for item in items}
    for future in as_completed(pending):
        yield pending.pop(future), future.result()


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = os.getppid()

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
