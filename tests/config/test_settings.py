import pytest
import yaml

from glotlab.config.layers import merge, read_layer
from glotlab.config.settings import PRESETS
from glotlab.errors import UserError
from glotlab.plan import load_settings
from tests.support.places import ROOT

OWN = {"preset": "small", "name": "mine"}


def settings_from(*texts):
    return load_settings(*map(yaml.safe_load, texts))


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_is_valid_and_names_the_results(preset):
    assert load_settings({"preset": preset}).folder.as_posix() == f"results/{preset}"


def test_shipped_config_sets_only_the_preset():
    assert read_layer(ROOT / "config.yaml") == {"preset": "demo"}


def test_no_is_norwegian_and_exponents_are_numbers():
    typology = settings_from("""
        typology:
          languages: {no: {name: Bokmål}}
          pos: {sources: [sk, no], training: {learning_rate: 2e-5}}
    """).typology
    assert typology.pos.sources == ("sk", "no")
    assert typology.pos.training.learning_rate == 0.00002
    assert typology.known_languages()["no"].name == "Bokmål"
    assert typology.known_languages()["no"].type == "fusional"


def test_values_from_the_command_line_arrive_as_text():
    training = {"epochs": "3", "decay": "false"}
    settings = load_settings({"seeds": 7, "typology": {"pos": {"training": training}}})
    assert settings.seeds == (7,)
    assert (settings.typology.pos.training.epochs, settings.typology.pos.training.decay) == (
        3,
        False,
    )


def test_later_layers_win_and_lists_are_replaced():
    settings = settings_from(
        "{preset: paper, seeds: [1, 2], typology: {pos: {max_length: 64, sources: [el, vi]}}}",
        "{preset: small, seeds: [3], typology: {pos: {sources: [tr]}, sentiment: }}",
    )
    pos = settings.typology.pos
    assert (settings.name, settings.seeds, pos.sources, pos.max_length) == (
        "small",
        (3,),
        ("tr",),
        64,
    )
    assert pos.training == load_settings({"preset": "small"}).typology.pos.training


def test_a_corpus_is_replaced_whole():
    below = {"corpora": {"a": {"train": "x", "dev": "y"}, "b": {"test": "z"}}}
    merged = merge([below, {"corpora": {"a": {"test": "w"}}}])
    assert merged == {"corpora": {"a": {"test": "w"}, "b": {"test": "z"}}}


@pytest.mark.parametrize(
    ("overlay", "message"),
    [
        ("{seed: 1}", "seed: no such setting. Did you mean 'seeds'"),
        ("{typolgy: {}}", "Did you mean 'typology'"),
        (
            "{typology: {pos: {training: {learnig_rate: 1}}}}",
            "training.learnig_rate.*'learning_rate'",
        ),
        ("{typology: {pos: {size: [{source: el, sizes: 1, corpos: x}]}}}", "'corpus'"),
        ("{typology: {languages: {name: {typ: isolating}}}}", "Did you mean 'type'"),
        ("{preset: small, name: a, corpora: {c: {format: conllu, trian: x}}}", "'train'"),
        ("{preset: small, name: a, corpora: {c: {format: conll}}}", "Did you mean 'conllu'"),
        ("{preset: smal}", "Did you mean 'small'"),
        ("{studies: [typologie]}", "Did you mean 'typology'"),
        ("{device: gpu}", "device: .*'cuda'.*not 'gpu'"),
        ("{typology: {pos: {training: {epochs: 0}}}}", "epochs: .*greater than 0"),
        ("{typology: {pos: {training: {learning_rate: .inf}}}}", "finite"),
        ("{typology: {pos: {sources: [ell]}}}", "names 'ell'.*Did you mean 'el'"),
        ("{typology: {languages: {fo: {pos: faroese}}}}", "languages.fo needs a 'type'"),
        ("{typology: {groupings: {order: {a: [el], b: [el]}}}}", "no language twice"),
        ("{name: ../elsewhere}", "names a folder"),
        ("{typology: {languages: {fo: {type: Fusinal}}}}", "new type. Did you mean 'fusional'"),
        ("{name: store}", "choose another name"),
        ("{mirror: /no/such/folder}", "not a folder"),
        ("{corpora: {c: {format: conllu}}}", "must also give 'preset' and 'name'"),
    ],
)
def test_mistakes_are_explained(overlay, message):
    with pytest.raises(UserError, match=message):
        settings_from(overlay)


def test_own_corpora_do_not_inherit_the_preset_of_config_yaml():
    corpora = {"corpora": {"c": {"format": "conllu"}}}
    with pytest.raises(UserError, match="must also give"):
        load_settings({"preset": "demo"}, corpora | {"name": "mine"})
    assert load_settings({"preset": "demo"}, corpora | OWN).preset == "small"


def test_saved_settings_are_a_valid_overlay():
    settings = load_settings({"preset": "paper"})
    saved = yaml.safe_load(yaml.safe_dump(settings.model_dump(mode="json")))
    assert (
        load_settings(saved | {"provenance": {"commit": "abc"}}).model_dump()
        == settings.model_dump()
    )
