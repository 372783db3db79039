"""The shipped model, through `classify`, on CRTS's test stars and on ASAS."""

import argparse

import numpy as np
import pandas as pd
from common import paper_stars, save, survey

import varstar_imb as vi


def recalls(name, truth, labels):
    """Each class's recall, counting an unclassified star as missed, and their mean."""
    hits = pd.Series(np.asarray(labels) == truth).groupby(truth)
    recall, stars = hits.mean(), hits.size()
    error = np.sqrt((recall * (1 - recall) / stars).sum()) / len(recall)
    return {"stars": name, "mean_recall": recall.mean(), "margin_95": 1.96 * error, **recall}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int)
    n_jobs = parser.parse_args().jobs
    _, test = paper_stars()
    asas = vi.read(survey("asas") / "photometry.parquet", survey("asas") / "catalogue.csv")
    rows = []
    for name, stars, priors in [
        ("CRTS, no periods", test.assign(period=np.nan), None),
        ("CRTS, catalogue periods", test, None),
        ("ASAS, no periods", asas.assign(period=np.nan), None),
        ("ASAS, no periods, estimated priors", asas.assign(period=np.nan), "estimate"),
    ]:
        labels = vi.classify(stars, priors=priors, n_jobs=n_jobs)["label"]
        if name.startswith("ASAS"):
            labels = labels.replace("Blazhko", "RRab")
        rows.append(recalls(name, stars.labels, labels))
    save(pd.DataFrame(rows), "travel", "python benchmarks/travel.py")


if __name__ == "__main__":
    main()
