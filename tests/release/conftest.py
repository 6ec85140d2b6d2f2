import pytest

from tests.release.scene import open_scene


@pytest.fixture
async def scene(release, tmp_path, database_url, monkeypatch):
    """The release's database, restored. Its server is not started yet."""
    monkeypatch.chdir(tmp_path)
    async with open_scene(tmp_path, database_url) as scene:
        scene.recording = release / ("postgresql" if database_url else "sqlite")
        await scene.restore(scene.recording)
        yield scene
