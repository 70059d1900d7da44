import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from worthit.errors import WorthitError
from worthit.mine.features.file import dump_features, load_features
from worthit.mine.features.implied import implied_owners
from worthit.tables import Feature

TEXT = '["ease of use"]\nterms = ["set-up", "café"]\npositive = ["quick"]\nweight = 1.5\n'
EASE = Feature("ease of use", ("set-up", "café"), ("quick",), (), 1.5)


@pytest.fixture
def load(tmp_path):
    def load(content):
        (tmp_path / "f.toml").write_bytes(content.encode() if isinstance(content, str) else content)
        return load_features(tmp_path / "f.toml")

    return load


@pytest.mark.parametrize(
    "content",
    [
        *(TEXT.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        *(TEXT.replace("\n", end) for end in ("\r\n", "\r")),
        TEXT.replace(" = ", "\xa0=\xa0"),
        TEXT.replace('["ease of use"]', "[ease of use]"),
        TEXT.replace("terms", "Terms").replace('["quick"]', '" quick "'),
    ],
)
def test_a_file_is_read_however_it_was_saved_or_typed(load, content):
    assert load(content) == (EASE,)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("# nothing\n", "has no features"),
        ("[lid]\nterms = [lid]\n", r"line 2.*'terms = \[lid\]'"),
        ("[lid]\nterms = [“lid”]\n", "line 2.*straight quotes"),
        ('[lid]\nterms = ["lid"', "isn't valid TOML"),
        ('[Overall]\nterms = ["all"]\n', "'overall' is kept"),
        ('[""]\nterms = ["lid"]\n', "has no name"),
        ('lid = ["lid"]\n', r"\[lid\] must be a table"),
        ('[lid]\nterm = ["lid"]\n', "unknown key 'term'"),
        ("[lid]\nterms = []\n", "has no terms"),
        ('[lid]\nterms = ["lid", 3]\n', "terms must be a list of words"),
        ('[lid]\nterms = ["lid"]\nnegative = [" "]\n', "negative must be a list of words"),
        *((f'[lid]\nterms = ["lid"]\nweight = {n}\n', "weight must be") for n in ("-1", '"2"', "nan", "inf", "true")),
    ],
)
def test_a_mistake_is_named_with_its_file(load, content, message):
    with pytest.raises(WorthitError, match=f"f.toml.*{message}"):
        load(content)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(WorthitError, match=r"gone\.toml: can't read"):
        load_features(tmp_path / "gone.toml")


def test_a_file_pasted_from_a_chat_is_read(tmp_path):
    (tmp_path / "pasted.toml").write_text('```toml\n[lid]\nterms = ["lid"]\n```\n')
    assert load_features(tmp_path / "pasted.toml") == (Feature("lid", ("lid",)),)


def test_a_deeply_nested_file_gets_a_message(tmp_path):
    (tmp_path / "deep.toml").write_text("[lid]\nterms = " + "[" * 3000 + "]" * 3000)
    with pytest.raises(WorthitError, match="nested too deeply"):
        load_features(tmp_path / "deep.toml")


WORD = st.text(st.characters(codec="utf-8"), min_size=1, max_size=6).filter(lambda word: word == word.strip())
LIST = st.lists(WORD, min_size=1, max_size=3).map(tuple)
FEATURE = st.builds(Feature, WORD, LIST, LIST | st.just(()), st.just(()), st.none() | st.floats(0, 1e20))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(FEATURE, min_size=1, max_size=3, unique_by=lambda feature: feature.name))
def test_what_is_written_is_read_back(tmp_path_factory, features):
    path = tmp_path_factory.getbasetemp() / "round-trip.toml"
    path.write_bytes(dump_features(features).encode())
    assert load_features(path) == tuple(features)


@pytest.mark.parametrize(
    ("features", "implied", "owner"),
    [
        ({"deal": "price", "Price": "tag"}, "price", "Price"),
        ({"power": "batteries"}, "battery", "power"),
        ({"value": "worth"}, "price", "value"),
        ({"build": "quality", "lasting": "durability"}, "reliability", "lasting"),
        ({"size": "size"}, "weight", "size"),
        ({"screen": "screen"}, "taste", None),
    ],
)
def test_an_implied_opinion_goes_by_name_then_term_then_synonym(features, implied, owner):
    owners = implied_owners([Feature(name, (term,)) for name, term in features.items()])
    assert owners.get(implied) == owner
