from tests.files.conftest import area, new_area  # noqa: F401
