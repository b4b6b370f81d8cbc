"""The walk in docs/getting-started.md and the README's example are what the product does."""

from tests.support.server import ROOT
from tests.tools.pictures import walk_through_the_sample


def test_the_walk_gives_the_readmes_example_and_the_manuals_pictures(page, tmp_path):
    before, after, manifest = walk_through_the_sample(page, tmp_path / "pictures")

    readme = (ROOT / "README.md").read_text("utf-8")
    assert f"**Before:** {before}\n" in readme
    assert f"**After:** {after}\n" in readme
    assert manifest["tools"][0]["description"] == after
    made = {path.name for path in (tmp_path / "pictures").iterdir()}
    assert made == {path.name for path in (ROOT / "docs/pictures").iterdir()}
