"""The miners by name."""

from pathlib import Path

from worthit.errors import WorthitError
from worthit.mine.tag.record import Tagger


def load_tagger(miner: str, model: Path | None = None) -> Tagger:
    """Imports only the one that is asked for: each brings a slow library."""
    if miner == "neural":
        from worthit.mine.tag.neural import NeuralTagger

        return NeuralTagger(model)
    if miner != "lexicon":
        raise WorthitError(f"There is no miner called {miner!r}. Choose neural or lexicon.")
    if model:
        raise WorthitError("--model is for the neural miner. Leave out --model, or --miner lexicon.")
    from worthit.mine.tag.lexicon import LexiconTagger

    return LexiconTagger()
