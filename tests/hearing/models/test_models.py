import shutil

import pytest

from tests.support.speaking import recording
from wittyvoice.hearing.certainty import OUTSIDE_FLOOR
from wittyvoice.hearing.models import bundled
from wittyvoice.hearing.models.bundled import ModelError
from wittyvoice.hearing.recogniser import Recogniser
from wittyvoice.hearing.recording import utterances_in
from wittyvoice.rules.utterance import CALL_WORDS
from wittyvoice.voiceprint.loading import load_recogniser


@pytest.fixture
def model(tmp_path):
    return shutil.copytree(bundled.MODELS / "vosk", tmp_path / "modèle 乒")


def test_the_bundled_models_are_whole_and_small():
    assert sum(path.stat().st_size for path in bundled.checked().rglob("*") if path.is_file()) <= 12_000_000


@pytest.mark.parametrize(
    ("harm", "state"), [(lambda p: p.unlink(), "missing"), (lambda p: p.write_bytes(b"x"), "damaged")]
)
def test_a_harmed_bundled_file_is_named(tmp_path, harm, state):
    models = shutil.copytree(bundled.MODELS, tmp_path / "models")
    harm(models / "vosk/graph/HCLr.fst")
    with pytest.raises(ModelError, match=f"HCLr.fst is {state}"):
        bundled.checked(models)


def test_a_model_from_another_folder_hears(model):
    (said,) = utterances_in(recording(0.5, "kong", 0.5), load_recogniser(model, verifier=False))
    assert said.heard == "kong"


def test_less_is_held_against_a_word_that_an_outside_model_leaves_out(model):
    def least_for_a_word(folder):
        evidence, _ = load_recogniser(folder, verifier=False).evidence(recording(0.3, "kong", 0.3))
        scores = dict(zip(evidence.readings, evidence.scores[:, 0], strict=True))
        return min(scores[word,] for word in CALL_WORDS)

    assert least_for_a_word(None) < least_for_a_word(model) == OUTSIDE_FLOOR


def rename_tong(model):
    words = model / "graph/words.txt"
    words.write_text(words.read_text().replace("tong", "tongue"))


def cut_short(path):
    path.write_bytes(path.read_bytes()[:300])


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (shutil.rmtree, "is not a folder"),
        (lambda model: (model / "am/final.mdl").unlink(), "no am/final.mdl"),
        (lambda model: (model / "graph/HCLG.fst").touch(), "takes no grammar"),
        (lambda model: (model / "graph/Gr.fst").unlink(), "no graph/Gr.fst"),
        (rename_tong, "does not know tong"),
        (lambda model: cut_short(model / "am/final.mdl"), "is damaged"),
        (lambda model: cut_short(model / "graph/HCLr.fst"), "is damaged"),
    ],
)
def test_an_unfit_model_is_refused_with_the_reason(model, harm, message, capfd):
    harm(model)
    with pytest.raises(ModelError, match=message):
        load_recogniser(model, verifier=False)
    assert capfd.readouterr() == ("", "")


def test_a_model_unzipped_one_level_down_is_pointed_to(model):
    with pytest.raises(ModelError, match=f"try .*{model.name}"):
        load_recogniser(model.parent)


def test_without_its_weights_the_verifier_is_left_out(no_verifier):
    assert not load_recogniser().has_verifier


def test_the_verifier_is_used_unless_declined(verifier_weights):
    assert load_recogniser().has_verifier
    assert not load_recogniser(verifier=False).has_verifier


def test_damaged_verifier_weights_are_named(tmp_path):
    (tmp_path / "model.safetensors").write_bytes(b"not weights")
    with pytest.raises(ModelError, match="models get verifier"):
        Recogniser(bundled.checked(), encoder=tmp_path / "model.safetensors")
