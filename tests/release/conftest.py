import pytest

from tests.support.release import kept_releases


@pytest.fixture(scope="module", params=kept_releases(), ids=lambda release: release.name)
def release(request):
    return request.param
