"""Classify periodic variable stars, including the rare kinds."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

# The public names of each module, which is imported on first use to keep start-up quick.
_PUBLIC = {
    "catalogues": ["read_catalogue"],
    "classification": ["classify", "classify_curves"],
    "comparison": ["compare"],
    "crts": ["load_crts", "paper_split", "split_from_file"],
    "curves": ["LightCurves"],
    "featurisers": ["featurise"],
    "files": ["InputError"],
    "folding": ["sigma_clip", "fold", "plot_curve", "plot_folded"],
    "gpfit": ["GpFit"],
    "hierarchy": ["HierarchicalClassifier"],
    "hunting": ["hunt"],
    "jitter": ["period_uncertainty"],
    "latent": ["Latent"],
    "model": ["Model", "load_model"],
    "moments": ["paper_features"],
    "network": ["SparseNetwork"],
    "periods": ["find_periods"],
    "portraits": ["save_portraits"],
    "presets": ["preset", "train"],
    "pretrained": ["pretrained_model"],
    "rasle": ["Rasle"],
    "readers": ["read", "stream"],
    "reobserving": ["Reobserve", "PeriodicGpFit"],
    "report": ["evaluate"],
    "reproduction": ["reproduce"],
    "resampling": ["Smote", "Oversample", "Undersample", "DropFurthest"],
    "simulator": ["simulate"],
    "survey": ["process", "map_partitions"],
    "suspects": ["suspect_labels"],
    "taxonomy": ["Taxonomy"],
    "threads": ["show_progress"],
    "thresholds": ["choose_threshold"],
    "transplanting": ["Transplant"],
    "tuning": ["HyperOptTuner"],
    "writers": ["write_table"],
}
_HOMES = {name: module for module, names in _PUBLIC.items() for name in names}
__all__ = sorted(_HOMES)

if TYPE_CHECKING:  # the same names, for editors and type checkers
    from varstar_imb.catalogues import read_catalogue
    from varstar_imb.classification import classify, classify_curves
    from varstar_imb.comparison import compare
    from varstar_imb.crts import load_crts, paper_split, split_from_file
    from varstar_imb.curves import LightCurves
    from varstar_imb.featurisers import featurise
    from varstar_imb.files import InputError
    from varstar_imb.folding import fold, plot_curve, plot_folded, sigma_clip
    from varstar_imb.gpfit import GpFit
    from varstar_imb.hierarchy import HierarchicalClassifier
    from varstar_imb.hunting import hunt
    from varstar_imb.jitter import period_uncertainty
    from varstar_imb.latent import Latent
    from varstar_imb.model import Model, load_model
    from varstar_imb.moments import paper_features
    from varstar_imb.network import SparseNetwork
    from varstar_imb.periods import find_periods
    from varstar_imb.portraits import save_portraits
    from varstar_imb.presets import preset, train
    from varstar_imb.pretrained import pretrained_model
    from varstar_imb.rasle import Rasle
    from varstar_imb.readers import read, stream
    from varstar_imb.reobserving import PeriodicGpFit, Reobserve
    from varstar_imb.report import evaluate
    from varstar_imb.reproduction import reproduce
    from varstar_imb.resampling import DropFurthest, Oversample, Smote, Undersample
    from varstar_imb.simulator import simulate
    from varstar_imb.survey import map_partitions, process
    from varstar_imb.suspects import suspect_labels
    from varstar_imb.taxonomy import Taxonomy
    from varstar_imb.threads import show_progress
    from varstar_imb.thresholds import choose_threshold
    from varstar_imb.transplanting import Transplant
    from varstar_imb.tuning import HyperOptTuner
    from varstar_imb.writers import write_table


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
