import pytest

from wittyvoice.play.round_info import Variant


@pytest.mark.parametrize(
    ("variant", "key", "label"),
    [
        (Variant(), "", ""),
        (Variant(cards=1), "cards=1", "1 card"),
        (Variant(cards=20, ball=False), "ball=0,cards=20", "20 cards, no ball"),
        (Variant(players=4), "players=4", "4 players"),
        (Variant(hands_free=True, quick_deal=True), "hands_free=1,quick_deal=1", "quick deal, hands-free"),
        (Variant(plain_table=True), "plain_table=1", "plain table"),
    ],
)
def test_a_variant_has_a_wordless_key_and_the_label_that_version_1_stored(variant, key, label):
    assert (variant.key, variant.label) == (key, label)
    assert Variant.from_key(key) == variant
