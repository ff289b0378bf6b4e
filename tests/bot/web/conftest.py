import pytest


@pytest.fixture
def daemon(start_after_a_run):
    """Ada's, after her first digest."""
    return start_after_a_run()
