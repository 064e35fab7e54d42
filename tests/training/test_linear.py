import numpy as np

from ocrner.evaluation.polls import Labelled
from ocrner.extraction import chain, features
from ocrner.training import linear
from ocrner.training.examples import examples_of
from ocrner.training.synthetic import generate_books


def test_the_decoder_agrees_with_crfsuites_own(tmp_path, monkeypatch):
    monkeypatch.setattr(linear, "_LEAST_EFFECT", 0)
    *seen, unseen = map(Labelled.of, generate_books(9, seed=1))
    fitter = linear.LinearFitter(seen, ["person"], features.IN_CONTEXT)
    examples = examples_of([unseen], ["person"], fitter.templates, fitter.vocabulary)
    theirs = fitter.crfsuite(tmp_path / "crf")
    path = np.array(theirs.tag(fitter.attributes(examples.features)), int)
    marginals = [[theirs.marginal(str(tag), n) for tag in range(5)] for n in range(len(path))]

    crf = fitter.from_crfsuite(theirs)
    ours = chain.decode(crf.scores(unseen.book), crf.steps)
    # CRFsuite lets a text begin and end inside a name; the decoder does not.
    middle = slice(8, -8)
    assert len(set(path[middle])) > 2
    assert ours.path[middle].tolist() == path[middle].tolist()
    np.testing.assert_allclose(ours.marginals[middle], marginals[middle], atol=0.005)
