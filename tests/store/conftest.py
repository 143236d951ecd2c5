from tests.harness.service_fixtures import database, postgres  # noqa: F401
