from random import Random

import pytest

import ocrner
from ocrner import Extractor, Name, NamedPage, OcrnerError, Page
from ocrner.metrics import score
from ocrner.training.noise import add_noise
from ocrner.training.synthetic import generate_books


def hindi_page(number):
    """Made-up words, which only their context shows to be a person or a place."""
    rng, text, names = Random(number), "", []
    for _ in range(8):
        for before, type_ in rng.sample([("श्री ", "person"), ("नगर ", "place"), ("यह ", None)], 3):
            word = "".join(rng.choices(["का", "मि", "रो", "नु", "से", "त"], k=3))
            start = len(text + before)
            text += f"{before}{word} है । "
            names += [Name(start, start + len(word), type_)] if type_ else []
    return NamedPage(Page(str(number), text, "book", number), tuple(names))


@pytest.fixture
def saved(tmp_path):
    def saved(pages):
        ocrner.write_pages(pages, tmp_path / "pages.jsonl")
        return tmp_path / "pages.jsonl"

    return saved


def spans(named):
    return [(name.start, name.end, name.type) for name in named.names]


@pytest.mark.parametrize("clgin", [False, True])
def test_a_model_learns_another_script_and_other_types(saved, tmp_path, clgin):
    trained = ocrner.train(saved(map(hindi_page, range(8))), tmp_path / "model", clgin=clgin)
    assert (trained.names, trained.types) == (128, ["person", "place"])
    assert trained.expected.f > 95
    unseen = hindi_page(99)
    for ensemble in ("balanced", "memm", "crf"):
        (found,) = Extractor(ensemble, tmp_path / "model").extract([unseen.page])
        assert spans(found) == spans(unseen)


def test_the_neural_voter_learns_and_is_exported(saved, tmp_path, monkeypatch):
    # As many steps as ever, but small ones.
    monkeypatch.setattr("ocrner.training.network._BATCH", 4)
    monkeypatch.setattr("ocrner.training.network._WINDOW", 24)
    monkeypatch.setattr("ocrner.training.jobs._LEAST_TOKENS", 20_000)
    ocrner.train(saved(map(hindi_page, range(8))), tmp_path / "model", neural=True)
    unseen = hindi_page(99)
    (found,) = Extractor("neural", tmp_path / "model").extract([unseen.page])
    assert spans(found) == spans(unseen)


def test_one_name_is_enough_to_train_but_not_to_say_what_to_expect(saved, tmp_path):
    page = NamedPage(Page("p", "to Ann"), (Name(3, 6),))
    assert ocrner.train(saved([page]), tmp_path / "model").expected is None
    Extractor(model=tmp_path / "model").check()


def test_a_few_pages_correct_the_shipped_model_and_it_forgets_nothing(saved, tmp_path):
    def page(number, servant):
        text = f"Paid to Mr. John Orr, and to the boy {servant} for wood. " * 2 + "Ann Dow died."
        names = []
        for name in ("Mr. John Orr", servant, "Mr. John Orr", servant, "Ann Dow"):
            start = text.index(name, names[-1].end if names else 0)
            names.append(Name(start, start + len(name)))
        return NamedPage(Page(str(number), text, "ledger"), tuple(names))

    ocrner.train(
        saved(map(page, range(4), ["quaco", "mingo", "juba", "cuffee"])), tmp_path, extend=True
    )
    extended, unseen = Extractor(model=tmp_path), page(9, "cudjo")
    assert spans(Extractor().extract([unseen.page])[0]) != spans(unseen)
    assert spans(extended.extract([unseen.page])[0]) == spans(unseen)
    books = generate_books(6, seed=5)
    found = [named for book in books for named in extended.extract([n.page for n in book])]
    assert score([named for book in books for named in book], found).rates["coarse"].f > 85


def test_pages_without_names_teach_nothing(saved, tmp_path):
    with pytest.raises(OcrnerError, match="no labelled names"):
        ocrner.train(saved([NamedPage(Page("p", "Ann"))]), tmp_path / "model")
    assert not (tmp_path / "model").exists()


@pytest.fixture(scope="module")
def hard_pages():
    return [add_noise(named, Random(0), 4) for book in generate_books(6, seed=7) for named in book]


@pytest.mark.parametrize(
    ("goal", "figure"), [({"min_precision": 0.97}, "precision"), ({"min_recall": 80}, "recall")]
)
def test_a_tuned_ensemble_meets_its_goal(saved, tmp_path, hard_pages, goal, figure):
    gold, file = saved(hard_pages), tmp_path / "tuned.toml"
    tuned = ocrner.tune(gold, file, **goal)
    rates = score(hard_pages, ocrner.extract(gold, extractor=Extractor(file))).rates["coarse"]
    least = {"precision": 97, "recall": 80}[figure]
    assert tuned.met
    assert getattr(rates, figure) >= least
    assert getattr(tuned.expected, figure) == pytest.approx(least, abs=6)


def test_a_goal_out_of_reach_is_said_to_be(saved, tmp_path):
    pages = [
        NamedPage(Page(str(n), "to Ann Orr and it"), (Name(3, 10), Name(15, 17))) for n in (1, 2)
    ]
    tuned = ocrner.tune(saved(pages), tmp_path / "tuned.toml", min_recall=90)
    assert not tuned.met
    assert tuned.expected == (100, 50)


@pytest.mark.parametrize("goal", [{}, {"min_recall": 9, "min_precision": 9}, {"min_recall": 101}])
def test_a_goal_must_be_one_sensible_figure(saved, tmp_path, hard_pages, goal):
    with pytest.raises(OcrnerError, match="precision"):
        ocrner.tune(saved(hard_pages), tmp_path / "tuned.toml", **goal)
