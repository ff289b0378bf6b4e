import pytest


@pytest.fixture
def daemon(start):
    """Ada's, after her first digest."""
    daemon = start()
    daemon.run_due()
    return daemon
