"""Every imbalance strategy, ranked on the paper's CRTS training stars or on EROS-1."""

import sys

from common import save, survey

from varstar_imb.comparison import compare
from varstar_imb.crts import load_crts, split_from_file
from varstar_imb.readers import read


def main(name):
    folder = survey(name)
    if name == "crts":
        stars = split_from_file(load_crts(), folder / "paper_split.csv")[0]
    else:
        stars = read(folder / "photometry.parquet", folder / "catalogue.csv")
    save(compare(stars, n_jobs=1), f"compare_{name}", f"python benchmarks/strategies.py {name}")


if __name__ == "__main__":
    main(sys.argv[1])
