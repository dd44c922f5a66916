import pytest


@pytest.fixture
def gallery(user, library):
    """The sample library after its first pass."""
    with user.gallery() as gallery:
        gallery.tag(library)
        yield gallery
