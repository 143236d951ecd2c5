from tests.harness.service_fixtures import database, postgres, redis  # noqa: F401
