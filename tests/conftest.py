from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def shared():
    """Real data and known answers that may lie beside the checkout, but are not part of it."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not (folder / "reference").is_dir():
        pytest.skip("no ../shared folder beside the checkout")
    return folder
