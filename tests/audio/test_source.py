import time

from tests.support.speaking import built_in
from wittyvoice.audio.source import real_source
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
