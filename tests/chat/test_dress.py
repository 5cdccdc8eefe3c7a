from hypothesis import given
from hypothesis import strategies as st

from bot.chat.pages import PAGE, size, split
from bot.games import CATALOG
from bot.host.messages import guide


@given(
    st.lists(
        st.tuples(st.sampled_from(["x", "💥"]), st.integers(1, 2600), st.sampled_from(["\n", "\n\n"])),
        min_size=1,
        max_size=8,
    )
)
def test_pages_fit_and_lose_nothing(pieces):
    text = "".join(char * count + joint for char, count, joint in pieces)
    pages = split(text)
    assert all(size(page) <= PAGE for page in pages)
    assert "".join(pages).replace("\n", "") == text.replace("\n", "")


def test_each_page_of_help_is_one_message():
    pages = [guide.rules_page(hosted, topic) for hosted in CATALOG for topic in hosted.rules.about.topics]
    assert all(len(split(page.text)) == 1 for page in [guide.help_page(), *pages])
