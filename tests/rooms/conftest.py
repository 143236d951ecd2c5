from tests.harness.node_fixtures import brisk, nodes, wall  # noqa: F401
from tests.harness.service_fixtures import database, postgres, redis  # noqa: F401
