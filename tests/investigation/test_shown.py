from app.investigation.shown import ShownLog


def test_a_range_was_shown_only_if_every_line_of_it_was():
    shown_log = ShownLog()
    for start, end in [(20, 30), (1, 5), (6, 10), (22, 24)]:
        shown_log.add_lines("cart.py", start, end)
    assert shown_log.files == {"cart.py": ((1, 10), (20, 30))}
    assert shown_log.was_shown("cart.py", 4, 8)
    assert not shown_log.was_shown("cart.py", 8, 21)
    assert not shown_log.was_shown("cart.py", 8, 4)
    assert not shown_log.was_shown("other.py", 4, 8)
