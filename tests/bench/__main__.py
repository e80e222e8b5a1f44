"""Runs the benchmarks that are named, or else all but the long ones, one after another."""

import subprocess
import sys

USUAL = "turns sockets mail slack console knowledge memory orders understanding guard clustering learning backtest"
LONG = "scale faults refund_faults tau2 weak_model"

failed = []
for name in sys.argv[1:] or USUAL.split():
    print(f"== {name}", flush=True)
    if subprocess.run([sys.executable, "-m", f"tests.bench.{name}"]).returncode:
        failed.append(name)
if not sys.argv[1:]:
    print(f"The long ones take about ten minutes each: make bench ARGS='{LONG}'")
sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
