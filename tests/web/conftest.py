import pytest

from tests.support.pages import open_site


@pytest.fixture
async def site(deployment):
    async with open_site(deployment) as site:
        yield site
