from app.investigation.shown import ShownLog


def test_a_range_was_shown_only_if_every_line_of_it_was():
    reading = ShownLog()
    for start, end in [(20, 30), (1, 5), (6, 10), (22, 24)]:
        reading.add_lines("cart.py", start, end)
    assert reading.files == {"cart.py": ((1, 10), (20, 30))}
    assert reading.was_shown("cart.py", 4, 8)
    assert not reading.was_shown("cart.py", 8, 21)
    assert not reading.was_shown("cart.py", 8, 4)
    assert not reading.was_shown("other.py", 4, 8)
