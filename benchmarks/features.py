"""The seven features against light-curve's `many` on its nearest six, per core."""

import light_curve as lc
import pandas as pd
from common import core_seconds, save

import varstar_imb as vi


def peer_features(curves: vi.LightCurves):
    """A call that runs light-curve on `curves`, with the splitting done beforehand."""
    six = lc.Mean(), lc.StandardDeviation(), lc.Skew(), lc.Kurtosis(), lc.MeanVariance()
    extractor = lc.Extractor(*six, lc.InterPercentileRange(0.025))
    # Copies, because light-curve is far slower on many views of one array.
    stars = [tuple(x.copy() for x in curves.points(i)) for i in range(len(curves))]
    return lambda: extractor.many(stars, sorted=True, check=False, n_jobs=1)


def main() -> None:
    curves = vi.load_crts()
    ours = core_seconds(lambda: vi.paper_features(curves, n_jobs=1), repeats=5)
    peer = core_seconds(peer_features(curves), repeats=5)
    row = {
        "work": "seven features",
        "peer": "light-curve",
        "stars": len(curves),
        "ours_us": 1e6 * ours / len(curves),
        "peer_us": 1e6 * peer / len(curves),
        "ratio": peer / ours,
    }
    save(pd.DataFrame([row]), "features_speed", "python benchmarks/features.py")


if __name__ == "__main__":
    main()
