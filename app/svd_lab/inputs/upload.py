"""Reading an uploaded table. A large one is parsed in a subprocess, as parsing holds the GIL."""

import os
import pickle
import subprocess
import sys
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from typing import Any

from svd_lab.cancellation import cancellation
from svd_lab.inputs.limits import check_size, get_table_byte_limit
from svd_lab.inputs.model import NumericTable
from svd_lab.inputs.readers.workbook import WORKBOOK_SIGNATURES
from svd_lab.inputs.refusal import Refusal, quote_text
from svd_lab.inputs.table import read_table_bytes

# Smaller files are parsed in less time than a process takes to start.
SUBPROCESS_TEXT_BYTES = 8 * 10**6
SUBPROCESS_WORKBOOK_BYTES = 10**6
_POLL_SECONDS = 0.1


def read_upload(data: bytes, name: str, **options: Any) -> NumericTable:
    """Return the result of `read_table_bytes`, or raise its refusal.

    Raises
    ------
    Refusal
        Also if the subprocess dies.
    concurrent.futures.CancelledError
        If the event in `svd_lab.cancellation.cancellation` is set while the subprocess runs.
    """
    check_size(data, name, get_table_byte_limit())
    if len(data) < (SUBPROCESS_WORKBOOK_BYTES if data.startswith(WORKBOOK_SIGNATURES) else SUBPROCESS_TEXT_BYTES):
        return read_table_bytes(data, name, **options)
    cancelled = cancellation.get()
    # Not multiprocessing, which would run a user's own script again, and is barred to the server's workers.
    command = [sys.executable, "-P", "-m", __name__]
    with (
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process,
        ThreadPoolExecutor(1) as pool,
    ):
        exchange = pool.submit(process.communicate, pickle.dumps((data, name, options)))
        while wait([exchange], _POLL_SECONDS).not_done:
            if cancelled is not None and cancelled.is_set():
                process.kill()
                raise CancelledError(f"Reading {quote_text(name)} was cancelled.")
        output = exchange.result()[0]
    if process.returncode:
        raise Refusal(
            f"The process that was reading {quote_text(name)} stopped unexpectedly (status {process.returncode}). "
            "The server may be short of memory: try again, or try a smaller file."
        )
    result = pickle.loads(output)
    if isinstance(result, Refusal):
        raise result
    return result


def _serve_request() -> None:
    if hasattr(os, "nice"):
        os.nice(10)
    data, name, options = pickle.load(sys.stdin.buffer)
    try:
        result: NumericTable | Refusal = read_table_bytes(data, name, **options)
    except Refusal as refusal:
        result = refusal
    pickle.dump(result, sys.stdout.buffer, protocol=5)


if __name__ == "__main__":
    _serve_request()
