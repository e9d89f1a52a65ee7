"""A homework that is handed out gives every student the same data, answers and points for good."""

import numpy as np
import pytest
from promises.homework_digest import as_bytes, digests, pinned

from rocauc_helpers.homework.exercises import HOMEWORKS

PINNED = pinned()


def test_every_version_is_pinned_and_none_has_gone():
    assert set(PINNED) == {f"{name}/{version}" for name, version in HOMEWORKS}


@pytest.mark.parametrize(("name", "version"), HOMEWORKS)
def test_200_students_get_what_they_got_when_the_version_came_out(name, version):
    assert digests(name, version) == PINNED[f"{name}/{version}"]


def test_the_digest_ignores_the_last_bit_and_nothing_that_a_mark_depends_on():
    values = np.arange(1, 5000) / 1280
    assert as_bytes(values) == as_bytes(np.nextafter(values, 0)) == as_bytes(np.nextafter(values, 9))
    assert as_bytes(0.001) != as_bytes(0.001001)
