from pathlib import Path

import pytest

from core.errors import Refused
from tests.support import builders


def test_a_shop_changes_what_is_said_with_a_file_in_its_home(env, make_service):
    folder = Path(env["THROUGHLINE_HOME"], "procedures")
    folder.mkdir(parents=True)
    (folder / "greeting.yaml").write_text("reply: Ahoy! What can we do for you?")
    service = make_service()
    assert "Ahoy!" in service.agent.respond(service.db, builders.incoming("Hello")).reply.text


def test_a_folder_that_is_set_must_exist(make_service, tmp_path):
    with pytest.raises(Refused, match="PROCEDURES_DIR"):
        make_service(PROCEDURES_DIR=str(tmp_path / "nowhere"))


def test_a_bad_file_stops_start_up_with_one_line(throughline, tmp_path):
    (tmp_path / "wrapping.yaml").write_text("steps: [{say: We wrap gifts.}]")
    done = throughline("serve", check=False, PROCEDURES_DIR=str(tmp_path))
    assert done.returncode
    assert "wrapping.yaml: give at least 3 `examples`" in done.stderr.splitlines()[-1]
    assert "Traceback" not in done.stderr
