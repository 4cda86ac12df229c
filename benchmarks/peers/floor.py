"""The floor: `floor.py WORKERS FOLDER...` judges in warm processes, and times only that."""

import json
import multiprocessing
import os
import sys
import time
from contextlib import redirect_stdout, suppress
from io import StringIO

import oracle


def grade(folder: str) -> tuple[int, float]:
    began, score = time.process_time(), 0
    oracle.open_submission(folder)
    with redirect_stdout(StringIO()):
        for check, points in oracle.POINTS.items():
            with suppress(Exception), oracle.time_limit():
                oracle.run(check)
                score += points
    return score, time.process_time() - began


def warm_up(ready: "multiprocessing.synchronize.Barrier") -> None:
    grade(os.curdir)  # a correct submission
    ready.wait()


workers, folders = int(sys.argv[1]), sys.argv[2:]
forking = multiprocessing.get_context("fork")
ready = forking.Barrier(workers + 1)
with forking.Pool(workers, warm_up, [ready]) as pool:
    ready.wait()
    began = time.perf_counter()
    scores, seconds = zip(*pool.map(grade, folders, chunksize=1), strict=True)
    print(json.dumps({"scores": scores, "wall": time.perf_counter() - began, "cpu": sum(seconds)}))
