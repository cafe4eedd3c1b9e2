import os
import time

import pytest

from tests.support.speaking import built_in
from wittyvoice.audio.source import FollowedSource, real_source
from wittyvoice.hearing.live import MicrophoneListener


def test_the_listener_is_named_after_the_source_that_the_sound_server_gives_it(room):
    for name, description in (("headset", "Jabra"), ("rode", "Røde")):
        room.pactl("load-module", "module-null-source", f"source_name={name}", f"description={description}")
    room.pactl("set-default-source", "headset")
    assert real_source("default") == "Jabra"
    assert real_source("USB Audio") == "USB Audio"
    room.pactl("set-default-source", "microphone")
    with MicrophoneListener(built_in()) as listener:
        first = listener.device_name
        assert "microphone" in first
        room.pactl("set-default-source", "rode")
        room.pactl("unload-module", "module-pipe-source")
        give_up_s = time.monotonic() + 20
        while listener.device_name == first and time.monotonic() < give_up_s:
            time.sleep(0.05)
        assert listener.device_name in ("Røde", "rode")


def test_without_a_server_or_pactl_the_devices_own_name_stands(room, monkeypatch):
    room.unplug()
    assert real_source("default") == "default"
    monkeypatch.setenv("PATH", "")
    assert real_source("pulse") == "pulse"


@pytest.mark.skipif(os.name != "posix", reason="the stand-in tools are shell scripts")
def test_without_pactl_pipewires_own_tools_name_and_follow_the_source(tmp_path, monkeypatch):
    """The stand-ins print what those of PipeWire 0.3.65 do."""
    name, changes = tmp_path / "name", tmp_path / "changes"
    tools = {
        "wpctl": f"""read name < {name}; echo "id 36, type Node\n  * node.description = \\"$name\\"" """,
        "pw-metadata": f"""read key < {changes}; echo "update: id:0 key:'$key' value:'{{}}'" """,
    }
    for tool, script in tools.items():
        (tmp_path / tool).write_text(f"#!/bin/sh\n{script}\n", encoding="utf-8")
        (tmp_path / tool).chmod(0o755)
    os.mkfifo(changes)
    monkeypatch.setenv("PATH", str(tmp_path))
    name.write_text("Jabra USB\n", encoding="utf-8")
    with FollowedSource("default") as source:
        assert source.name == "Jabra USB"
        name.write_text("Røde NT\n", encoding="utf-8")
        changes.write_text("default.audio.source\n", encoding="utf-8")
        give_up_s = time.monotonic() + 20
        while source.name == "Jabra USB" and time.monotonic() < give_up_s:
            time.sleep(0.01)
        assert source.name == "Røde NT"
