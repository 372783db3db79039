import os
from pathlib import Path

import pytest
from hypothesis import settings

os.environ["MPLBACKEND"] = "Agg"
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_data():
    """The folder that holds crts/, asas/, eros1/ and archive-files/."""
    default = Path(__file__).resolve().parents[2] / "shared" / "data"
    folder = Path(os.environ.get("VARSTAR_TEST_DATA", default))
    if not (folder / "crts").is_dir():
        pytest.skip("real survey data is absent: set VARSTAR_TEST_DATA to its folder")
    return folder


@pytest.fixture(scope="session")
def crts(shared_data):
    from varstar_imb.crts import load_crts

    return load_crts(shared_data / "crts")
