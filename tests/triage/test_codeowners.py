import itertools
import subprocess

import pytest

from app.triage.owners import login_of, parse_codeowners


@pytest.mark.parametrize(
    ("pattern", "owned", "not_owned"),
    [
        ("*", ["a", ".env", "a/b/c.py"], []),
        ("*.js", ["a.js", "web/a.js"], ["a.jsx", "a.JS"]),
        ("/build/logs/", ["build/logs/a", "build/logs/old/a"], ["x/build/logs/a", "build/logs"]),
        ("docs/*", ["docs/start.md"], ["docs/build/faq.md", "x/docs/start.md"]),
        ("/*", ["README.md"], ["src/a.py"]),
        ("docs/*/", ["docs/a/b.md", "docs/a/b/c.md"], ["docs/a.md"]),
        ("apps/", ["apps/a", "x/apps/y/a"], ["apps", "myapps/a"]),
        ("**/logs", ["logs", "deep/down/logs/a/b"], ["blogs/a"]),
        ("logs/**", ["logs/a", "logs/a/b"], ["logs", "x/logs/a"]),
        ("/app/[id]/", ["app/[id]/page.tsx"], ["app/i/page.tsx"]),
        (r"/app/\[id\]/", ["app/[id]/page.tsx"], ["app/i/page.tsx"]),
        (r"My\ Documents/", ["My Documents/a"], ["My/a"]),
        ("/C#/", ["C#/a.cs"], ["C/a.cs"]),
        ("é?.txt", ["éß.txt"], ["é.txt", "é/.txt"]),
        ("/", [], ["a"]),
        ("**/" * 40 + "*a" * 40 + "b", [], ["a/" * 40 + "a" * 200]),
    ],
)
def test_patterns(pattern, owned, not_owned):
    rules = parse_codeowners(f"{pattern} @owner")
    assert [path for path in owned + not_owned if rules.of(path)] == owned


def test_patterns_agree_with_git_where_github_does(tmp_path):
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    paths = ["/".join(each) for n in (1, 2, 3) for each in itertools.product(["a", "bc"], repeat=n)]
    stems = ["a", "b?", "*c", "a/bc", "*/a", "**/a", "a/**", "a/**/bc", "a/*/a", "**/a/bc", "a/**/"]
    for pattern in [*stems, *(f"/{stem}" for stem in stems), "a/", "/a/", "a/bc/", "*/"]:
        (tmp_path / ".gitignore").write_text(pattern)
        ask = ["git", "-c", "core.excludesFile=", "check-ignore", *paths]
        ignored = subprocess.run(ask, cwd=tmp_path, capture_output=True, text=True).stdout.split()
        assert list(filter(parse_codeowners(f"{pattern} @owner").of, paths)) == ignored, pattern


def test_the_last_match_wins_even_with_no_owner():
    rules = parse_codeowners(
        "* @all\n/apps/ @one\t@acme/two  # and @nobody\n  /apps/open\n#/apps/ @old\n"
    )
    assert rules.of("a.py") == ("@all",)
    assert rules.of("apps/a.py") == ("@one", "@acme/two")
    assert rules.of("apps/open/a.py") == ()
    assert rules.invalid_lines == ()


def test_an_invalid_line_is_skipped_whole():
    lines = ["* @all", "!a.py @one", r"\#a.py @one", "a.py one", "a.py @one, @two", "a.py @one @"]
    rules = parse_codeowners("\n".join(lines))
    assert rules.of("a.py") == rules.of("#a.py") == ("@all",)
    assert rules.invalid_lines == (2, 3, 4, 5, 6)


def test_a_file_near_the_size_limit_is_matched():
    lines = (f"/services/team{n}/module{n}/ @team{n}" for n in range(20_000))
    assert parse_codeowners("\n".join(lines)).of("services/team1/module1/a.py") == ("@team1",)


def test_only_a_person_has_a_login():
    owners = parse_codeowners("* @dev-1_corp @acme/team dev@example.com").of("a")
    assert list(map(login_of, owners)) == ["dev-1_corp", None, None]
