import pytest

pytest.register_assert_rewrite("tests.engine.host.promises")
