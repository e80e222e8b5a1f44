"""Runs every benchmark, or those that are named, one after another."""

import subprocess
import sys
from pathlib import Path

everything = sorted(
    path.stem
    for path in Path(__file__).parent.glob("*.py")
    if '__name__ == "__main__"' in path.read_text() and path.stem != "__main__"
)
failed = []
for name in sys.argv[1:] or everything:
    print(f"== {name}", flush=True)
    if subprocess.run([sys.executable, "-m", f"tests.bench.{name}"]).returncode:
        failed.append(name)
sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
