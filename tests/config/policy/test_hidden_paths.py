"""`hidden_paths`, as people type it."""

import pytest

from app.codesearch.hidden import HiddenPaths, find_unused
from app.config.policy.document import InvalidPolicy
from tests.support.policies import policy_of

FOLDERS = {"internal/rates.py", "internal/old/rates.py", "exports/june.txt"}
TABLES = {"db/seed.sql", "db/old/seed.sql", "prices.csv"}
OTHERS = {"shop/cart.py", "docs/guide.md", "docs/My Docs/pay.md", "app/[id]/page.ts", "Büro/a.md"}
OTHERS |= {"${{ values.name }}/keys/a.txt", "backup$/a.txt"}


def hidden_by(written):
    hidden = HiddenPaths(policy_of(f"hidden_paths:{written}".encode()).hidden_paths)
    return {path for path in FOLDERS | TABLES | OTHERS if path in hidden}


@pytest.mark.parametrize(
    "written",
    [
        "\n  internal/\n  exports/",
        "\n  internal\n  exports\nfooter: x",
        "\n  -internal/\n  -exports/",
        "\n  • internal\n  • exports",
        "\n  1. internal\n  2. exports",
        "\n  - internal\n    exports",
        "\n  - internal\n    - exports",
        " |\n  # Ours\n  internal/ # rates\n\n  exports/\n",
        " >-\n  internal\n  exports\n",
        " &paths\n  internal\n  exports",
        " internal exports",
        " internal/ exports/",
        " internal, exports",
        " internal;exports",
        " internal/、exports/",
        " [internal/** exports/**]",
        " [internal/old internal/rates.py exports/*]",
        "\n  - internal/,\n  - exports/ (customer data)",
        "\n  - “internal/”\n  - ‘exports’",
        "\n  - internal\\\n  - .\\exports\\*",
        "\n  - ./internal/...\n  - exports//.",
        "\n  - Internal/\n  - EXPORTS",
        "\n  - \u200binternal/\n  - exports\uff0f",
        "\n  - '{internal,exports}/**'",
        "\n  - internal|exports",
    ],
)
def test_two_folders(written):
    assert hidden_by(written) == FOLDERS


@pytest.mark.parametrize(
    "written",
    [
        " ['**/*.{sql,csv}']",
        " ['*.{sql, {csv,tsv}}']",
        " ['*.@(sql|csv)']",
        " '*.sql *.csv'",
        " [.sql, .CSV]",
        " ['db/**.sql', '*.csv']",
        " ['db\\**\\*.sql', prices.csv]",
        " prices.csv db/",
        " ['*.{sql,csv,md}', '!*.{md,txt}']",
    ],
)
def test_two_extensions(written):
    assert hidden_by(written) == TABLES


@pytest.mark.parametrize(
    ("written", "path"),
    [
        (" [docs/My Docs/]", "docs/My Docs/pay.md"),
        (" My Docs", "docs/My Docs/pay.md"),
        ("\n  - docs/My\n    Docs/pay.md", "docs/My Docs/pay.md"),
        (" ['${{ values.name }}/keys/']", "${{ values.name }}/keys/a.txt"),
        (" ['${{ github.workspace }}/internal']", "internal/rates.py"),
        (" ['%ROOT%\\internal']", "internal/rates.py"),
        (" ['backup$']", "backup$/a.txt"),
        (" ['internal$']", "internal/rates.py"),
        (" ['app/[id]/']", "app/[id]/page.ts"),
        (" [Bu\u0308ro]", "Büro/a.md"),
    ],
)
def test_a_name_with_spaces_brackets_or_accents(written, path):
    assert path in hidden_by(written)
    assert "shop/cart.py" not in hidden_by(written)


def test_a_space_in_a_listed_path_divides_nothing():
    assert hidden_by(" [docs/My Docs/]") == {"docs/My Docs/pay.md"}


def test_an_exception_uncovers_only_what_it_names_exactly():
    assert hidden_by(" [internal/*, '!RATES.py']") == FOLDERS - {"exports/june.txt"}


def test_only_an_entry_that_matches_no_file_is_unused():
    entries = ["shop/internal/", "*.sql", "db/", "!db/a.sql", "exports/"]
    assert find_unused(entries, ["db/a.sql", "internal/b.sql"]) == ["shop/internal/", "exports/"]


def test_a_line_feed_in_a_name_does_not_uncover_it():
    assert "a\nb/\udcff.sql" in HiddenPaths(["*.sql"])


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [
        ("^internal/", "regular expression"),
        (".*\\.sql", "regular expression"),
        ("\\.(sql|csv)$", "regular expression"),
        ("C:\\shop\\internal", "not a path in the repository"),
        ("~/shop/internal", "not a path in the repository"),
        ("https://github.com/acme/shop/tree/main/internal", "not a path in the repository"),
        ("{a,b}" * 50, "more than 2,000 patterns"),
    ],
)
def test_what_cannot_be_matched_is_refused(pattern, cause):
    with pytest.raises(InvalidPolicy, match=cause):
        policy_of(f"hidden_paths:\n  - a\n  - '{pattern}'")
