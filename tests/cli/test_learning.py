import json
from pathlib import Path

CASES = Path(__file__).parents[1] / "cases.jsonl"


def test_extract_then_eval(cli):
    cli("extract", CASES, "-o", "found.jsonl", "--ensemble", "dictionary")
    code, out, err = cli("eval", CASES, "found.jsonl", "--by", "book", "--errors", 1)
    assert (code, err) == (0, "")
    error, heading, coarse, *rest = out.splitlines()
    assert error.startswith(("missed", "wrong"))
    assert (heading, coarse.split()[:2]) == ("all: 39 names", ["coarse", "P"])
    assert "wife: 2 names" in rest


def test_eval_as_json(cli):
    scores = json.loads(cli("eval", CASES, CASES, "--json")[1])["all"]
    assert scores["coarse"] == scores["pairwise"] == {"p": 100, "r": 100, "f1": 100}


def test_train_then_tune_then_extract(cli):
    assert cli("train", CASES, "-o", "model")[1].startswith("Learnt from 39 names: person.")
    code, out, _ = cli("tune", CASES, "--min-precision", 90, "-o", "e.toml", "--model", "model")
    assert (code, out.split()[0]) == (0, "Expect")
    assert (
        cli("extract", CASES, "-o", "x.jsonl", "--model", "model", "--ensemble", "e.toml")[0] == 0
    )


def test_tune_without_a_goal_is_wrong_usage(cli):
    code, _, err = cli("tune", CASES, "-o", "e.toml")
    assert (code, err) == (2, "ocrner: give either a least precision or a least recall\n")
