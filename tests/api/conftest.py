import pytest

from tests.harness.node_fixtures import brisk, cheap_hashes, nodes, wall  # noqa: F401
from tests.harness.served import serving
from tests.harness.service_fixtures import database, postgres, redis  # noqa: F401


@pytest.fixture
async def server(tmp_path):
    async with serving(tmp_path) as served:
        yield served
