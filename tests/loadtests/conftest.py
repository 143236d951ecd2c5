from tests.harness.service_fixtures import postgres, redis  # noqa: F401
