import multiprocessing
import os
from contextlib import nullcontext
from functools import partial

from grader.classroom.pool import work_through


def test_a_job_that_kills_its_worker_costs_only_itself():
    jobs = ["1 + 1", "__import__('os')._exit(9)", "2 + 2", "3 + 3"]
    answers = dict(work_through(iter(jobs), partial(nullcontext, eval), 2))
    assert answers == dict(zip(jobs, [2, None, 4, 6], strict=True))
    assert not multiprocessing.active_children()


def test_workers_are_reused():
    jobs = iter(["__import__('os').getpid()"] * 10)
    workers = {pid for _, pid in work_through(jobs, partial(nullcontext, eval), 2)}
    assert len(workers) == 2 and os.getpid() not in workers
