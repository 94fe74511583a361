import pytest
from typer.testing import CliRunner

from frontdesk_cli.main import build_cli
from tests.conversations.support import HERE, needs_model


@needs_model
@pytest.mark.parametrize("file", sorted(HERE.glob("*.yaml")), ids=lambda file: file.stem)
def test_conversations(file):
    done = CliRunner().invoke(build_cli("eval"), ["eval", str(file)], catch_exceptions=False)
    assert done.exit_code == 0, done.stdout
