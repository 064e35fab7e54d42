"""`ocrner match` on the Union Army records: python eval/linking_match.py --data DIR"""

import argparse
import csv
import time
from pathlib import Path

import ocrner
from ocrner.files import read_text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    folder = parser.parse_args().data / "public/union-army"
    wall, cpu = time.perf_counter(), time.process_time()
    found = {pair[:2] for pair in ocrner.match(folder / "army.csv", folder / "census.csv")}
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    rows = csv.DictReader(read_text(folder / "truth.csv").splitlines())
    true = {(row["left_id"], row["right_id"]) for row in rows}
    right = 100 * len(found & true)
    print(
        f"P {right / len(found):.1f} R {right / len(true):.1f} "
        f"F {2 * right / (len(found) + len(true)):.1f} in {wall:.1f} s ({cpu:.1f} s of CPU)"
    )


if __name__ == "__main__":
    main()
