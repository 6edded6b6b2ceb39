import pytest


@pytest.fixture(scope="session")
def encoders(tmp_path_factory):
    """Three layers deep, so that there is a middle one. transformers runs the last two kinds."""
    from tests.support.encoders import save_encoder

    folder = tmp_path_factory.mktemp("metaxl-encoders")
    return {
        kind: save_encoder(folder / kind, kind, num_hidden_layers=3, embedding_size=32)
        for kind in ("bert", "xlm-roberta", "distilbert", "electra", "mpnet")
    }
