from itertools import combinations_with_replacement

from hypothesis import given
from hypothesis import strategies as st

from sheetgen.layout.columns import Extent, balanced, height_of

ITEMS = st.lists(
    st.builds(Extent, st.integers(5, 60), st.just(2), st.just(0), st.just(True)), max_size=8
)


def tallest(items, ends):
    return max(height_of(items[start:end]) for start, end in zip([0, *ends], ends, strict=False))


@given(ITEMS, st.integers(1, 3), st.integers(20, 200))
def test_columns_are_as_short_as_any_way_of_cutting_them(items, count, room):
    cuts = combinations_with_replacement(range(len(items) + 1), count - 1)
    best = min(tallest(items, [*cut, len(items)]) for cut in cuts)
    ends = balanced(items, count, room, whole=False)
    assert (ends and tallest(items, ends)) == (best if best <= room else None)
