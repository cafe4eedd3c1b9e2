import pytest

from pingi.players import parse_players


@pytest.mark.parametrize(
    "text",
    [
        "red:Anna Marie,blue:Tom",
        "red:Anna Marie, blue:Tom,",
        "red:Anna Marie blue:Tom",
        "Red : Anna  Marie , Blue : Tom",
        "red = Anna Marie blue = Tom",
    ],
)
def test_a_name_may_have_spaces_however_the_list_is_spaced(text):
    assert parse_players(text) == (("red", "Anna Marie"), ("blue", "Tom"))
