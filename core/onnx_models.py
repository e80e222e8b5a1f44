"""Opens a network with ONNX Runtime."""

import os
from typing import Any


def session(path: str) -> Any:
    # The official builds report to Microsoft unless this is set before they load. The API's switch comes too late.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # turns run side by side, and idle threads would spin
    options.enable_cpu_mem_arena = False  # it would keep whatever the longest text needed
    return onnxruntime.InferenceSession(path, options)
