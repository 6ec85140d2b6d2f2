import pytest

from app.errors import Failure
from app.investigation.issue_file import read_issue_file

TEXT = "# Coupons are ignored\n\n- [ ] Subtract them\n"


@pytest.mark.parametrize(
    "saved",
    [TEXT.replace(" ", "\xa0"), f"\x1b[1;32m{TEXT}\x1b[0m", "\r\n" + TEXT.replace("\n", "\r\n")],
)
def test_pasted_text_reads_like_clean_text(tmp_path, saved):
    (file := tmp_path / "issue.md").write_bytes(saved.encode())
    issue = read_issue_file(file)
    assert (issue.title, issue.body) == ("Coupons are ignored", "- [ ] Subtract them")


def test_front_matter_is_not_taken_for_the_title(tmp_path):
    (file := tmp_path / "issue.md").write_text(f"---\nlabels: bug\n---\n{TEXT}")
    with pytest.raises(Failure, match="starts with front matter"):
        read_issue_file(file)
