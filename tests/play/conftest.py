import pytest

from tests.support.stage import Stage


@pytest.fixture
def stage():
    return Stage()
