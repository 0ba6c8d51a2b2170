import re

import pytest
import segno
from processes import Process
from serving_prop import Daemon

from bombctl.cli.link import owners_link
from bombctl.config import paths
from bombctl.web import key
from bombctl.web.address import Endpoint, announced


def modules(drawing):
    """The printed code, read back: 1 for a dark module."""
    rows = [[int(char not in light) for char in line] for line in drawing for light in ("█▀", "█▄")]
    return [row[3:-3] for row in rows[3 : len(rows[0]) - 3]]


def test_it_works_before_the_daemon_has_ever_run(cli, state_dir):
    result = cli("link", "--state-dir", state_dir)
    link, *drawing = result.stdout.splitlines()
    assert re.fullmatch(r"http://127\.0\.0\.1:8013/#key=[a-z2-7]{26}", link)
    assert modules(drawing) == [list(row) for row in segno.make_qr(link, error="m").matrix]
    assert ("Only this computer" in result.stderr, "owner's link" in result.stderr) == (True, True)
    assert link.endswith(key.load(state_dir))
    assert owners_link(None, state_dir) == link


def test_the_guests_link_is_the_one_for_printing_and_comes_without_the_owners(cli, state_dir):
    result = cli("link", "--guest", "--state-dir", state_dir)
    link, *drawing = result.stdout.splitlines()
    assert link == key.for_guests(owners_link(None, state_dir))
    assert link.endswith(key.for_guests(key.load(state_dir)))
    assert modules(drawing) == [list(row) for row in segno.make_qr(link, error="m").matrix]
    assert ("guests' link" in result.stderr, key.load(state_dir) in result.output) == (True, False)


def test_a_folder_named_by_mistake_loses_no_file(cli, tmp_path):
    mine = {"key": "the door's code", "listening": "Bach", "listening-2-notes.txt": "Bartok"}
    folder = tmp_path / "documents"
    folder.mkdir()
    for name, text in mine.items():
        (folder / name).write_text(text)
    with announced(Endpoint("127.0.0.1", 1), folder):
        assert cli("link", "--renew", "--state-dir", folder).exit_code == 0
    assert {path.read_text() for path in folder.iterdir()} >= set(mine.values())


def test_it_follows_a_running_daemon_which_follows_a_renewal(cli, state_dir):
    with Daemon(state_dir) as daemon:
        assert owners_link(None, state_dir) == f"{daemon.url}#key={daemon.key}"
        old, result = daemon.key, cli("link", "--renew", "--state-dir", state_dir)
        assert daemon.ask("/api/state").status == 401
        daemon.key = result.stdout.splitlines()[0].partition("#key=")[2]
        assert daemon.view["phase"] == "ready"
    assert (old in daemon.said, daemon.key in daemon.said) == (False, False)
    assert owners_link(None, state_dir) == f"http://127.0.0.1:8013/#key={daemon.key}"


@pytest.mark.parametrize("endpoint", [Endpoint("127.0.0.1", 9001), Endpoint("::1", 9002)])
def test_the_real_port_is_known_without_a_byte_of_room_on_the_disk(cli, state_dir, endpoint):
    with announced(Endpoint("127.0.0.1", 1), state_dir):
        pass
    with announced(endpoint, state_dir):
        assert [path.stat().st_size for path in state_dir.iterdir()] == [0]
        result = cli("link", "--state-dir", state_dir)
    assert result.stdout.startswith(endpoint.url)
    assert "Nothing serves" not in result.stderr
    assert "Nothing serves" in cli("link", "--state-dir", state_dir).stderr


def test_the_services_key_goes_with_the_services_settings(cli):
    paths.SERVICE_STATE.mkdir()
    for path, listen in (
        (paths.SERVICE_SETTINGS, "bomb.local:80"),
        (paths.user_settings(), "off"),
    ):
        path.parent.mkdir(parents=True)
        path.write_text(f'web.listen = "{listen}"')
    result = cli("link")
    assert result.stdout.startswith("http://bomb.local:80/#key=")
    assert ("the service's" in result.stderr, "Only this" in result.stderr) == (True, False)


@pytest.mark.parametrize("listen", ["off", "127.0.0.1:0"])
def test_with_no_address_it_names_the_setting(cli, tmp_path, listen):
    (tmp_path / "config.toml").write_text(f'web.listen = "{listen}"')
    result = cli("link", "--config", tmp_path / "config.toml")
    assert (result.exit_code, result.stdout, "web.listen" in result.stderr) == (1, "", True)


def test_a_key_that_may_not_be_read_names_the_group(cli, mocker):
    mocker.patch("bombctl.web.key._read", side_effect=PermissionError(13, "Permission denied"))
    result = cli("link")
    assert (result.exit_code, "adduser $USER bombctl" in result.stderr) == (1, True)


def test_link_and_doctor_load_nothing_of_the_server():
    heavy = "{'asyncio', 'segno', 'starlette', 'uvicorn'}"
    light = "sys, bombctl.cli.link, bombctl.checkup.service"
    with Process("-c", f"import {light}; print({heavy} & set(sys.modules))") as python:
        assert python.until("") == "set()\n"
