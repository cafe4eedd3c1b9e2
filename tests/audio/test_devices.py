import pytest

from wittyvoice.audio.devices import Device, MicrophoneError, NoSuchMicrophoneError, choose, microphone_names

NAMES = ("USB Audio", "USB Audio 2", "MacBook Pro Microphone", "Røde NT")
DEVICES = [Device(name, index, 48_000, 1, 0.01, is_default=index == 2) for index, name in enumerate(NAMES)]


@pytest.mark.parametrize(
    ("wanted", "index"), [("", 2), ("macbook", 2), (" RØDE ", 3), ("usb audio", 0), ("o\xa02", 1)]
)
def test_part_of_a_name_picks_a_device(wanted, index):
    assert choose(DEVICES, wanted).index == index


@pytest.mark.parametrize(
    ("wanted", "message"),
    [("usb", "several .* 'USB Audio', 'USB Audio 2'$"), ("jabra", "no micro.*'Røde NT'")],
)
def test_a_name_that_picks_none_lists_the_choices(wanted, message):
    with pytest.raises(NoSuchMicrophoneError, match=message):
        choose(DEVICES, wanted)


def test_the_whole_name_finds_a_microphone_whose_name_windows_has_cut():
    whole = "Microphone Array (Realtek High Definition Audio)"
    devices = [*DEVICES, Device(whole[:31], 4, 48_000, 1, 0.01, is_default=False)]
    assert choose(devices, whole).index == 4
    with pytest.raises(NoSuchMicrophoneError):
        choose(devices, "Røde NT-USB Mini")


def test_no_device_says_how_to_mend_it():
    with pytest.raises(MicrophoneError, match="plug one in"):
        choose([], "usb")


def test_a_microphone_that_is_plugged_in_later_is_listed(room, no_sound_devices):
    assert microphone_names() == []
    room.plug_in()
    assert "default" in microphone_names()
