"""Set-up for every folder of tests."""

import compileall
import os

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("support")

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    print_blob=True,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.register_profile(
    "long", settings.get_profile("seeded"), derandomize=False, max_examples=5000
)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "seeded"))


def pytest_configure(config):
    # Under PYTHONDONTWRITEBYTECODE, each of the many runs of shapec would compile it anew.
    compileall.compile_dir(config.rootpath / "generator", quiet=2)
