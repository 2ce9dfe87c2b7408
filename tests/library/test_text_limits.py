"""Text that would stall the page."""

import pytest

from support.lab import PythonError


def test_a_letter_under_a_pile_of_accents_is_refused(lab):
    with pytest.raises(PythonError, match=r"ValueError.*text.*up to 100 characters"):
        lab.py("mizzle.rain(text='a' + chr(0x301) * 100)")
    assert lab.py("mizzle.rain(text='é👋🏽' * 100, drops=5).drops") == 5
