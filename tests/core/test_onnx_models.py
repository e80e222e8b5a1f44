import subprocess
import sys

from tests.support.processes import process_env


def test_a_network_runs_without_the_device_id_and_event_store_of_the_runtimes_telemetry(tmp_path):
    env = process_env({"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)})
    program = "from core.nlu.tagger import Tagger; assert Tagger().tag('Where is my order?')"
    subprocess.run([sys.executable, "-c", program], env=env, check=True)
    assert list(tmp_path.iterdir()) == []
