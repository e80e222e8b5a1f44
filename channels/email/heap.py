"""Reading a large mail takes several times its size, which the process would otherwise keep."""

import ctypes
import gc

LARGE = 2 * 2**20


def give_back() -> None:
    gc.collect()
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):  # only glibc has it, or needs it
        trim(0)
