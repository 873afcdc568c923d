import os

import pytest


@pytest.fixture(autouse=True, scope="session")
def _own_cache(tmp_path_factory):
    os.environ["WHOWINS_CACHE"] = str(tmp_path_factory.mktemp("cache"))
