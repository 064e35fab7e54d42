import os

import pytest

from ocrner.errors import OcrnerError
from ocrner.parallel import as_finished, workers


def test_one_job_needs_no_pool():
    with workers(1, None) as pool:
        assert pool is None


def test_workers_keep_numeric_libraries_to_one_thread():
    names = ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"]
    with workers(2, None) as pool:
        assert dict(as_finished(os.getenv, names, pool)) == dict.fromkeys(names, "1")


def test_a_worker_that_dies_is_a_clear_error():
    with pytest.raises(OcrnerError, match="a worker process died"), workers(2, None) as pool:
        list(as_finished(os._exit, [1, 1], pool))
