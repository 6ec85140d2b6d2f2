import pytest

from app.config.notify_settings import NotifySettings
from app.errors import Failure


def test_entries_may_stand_on_several_lines_of_the_file(tmp_path):
    (tmp_path / ".env").write_text(
        'GROUNDPLAN_NOTIFY="acme/shop=slack://a/b/c/#shop?blocks=yes\r\n'
        '  Acme/*=mailto://host?to=a@x.example,b@x.example"\n'
    )

    find = NotifySettings.load({}, tmp_path).address_for

    assert find("ACME/Shop").get_secret_value() == "slack://a/b/c/#shop?blocks=yes"
    assert find("acme/shop2").get_secret_value() == "mailto://host?to=a@x.example,b@x.example"
    assert find("acme2/shop") is None


@pytest.mark.parametrize(
    "entry",
    [
        "slack://SECRET",
        "slack://SECRET?to=json://x",
        "acme=slack://SECRET",
        "acme/*=SECRET",
        "acme/*= slack://SECRET",
        "=slack://SECRET",
        "acme/*=slack://SECRET,other/*=slack://SECRET",
        "acme/*=slack://SECRET, other/*=slack://SECRET",
    ],
)
def test_a_broken_entry_is_named_by_its_number_alone(tmp_path, entry):
    with pytest.raises(Failure, match=r"GROUNDPLAN_NOTIFY is not valid: .*entry 2") as failure:
        NotifySettings.load({"GROUNDPLAN_NOTIFY": f"a/b=json://host {entry}"}, tmp_path)

    assert "SECRET" not in failure.value.message
