"""The `ploughshare` command, run in this process."""

from typer.testing import CliRunner

from ploughshare.cli import app
from ploughshare.cli.common import plain_errors


def run(words, *arguments):
    """`words` are split at spaces, and `arguments` are not."""
    result = CliRunner().invoke(app, [*words.split(), *map(str, arguments)])
    if result.exception and not isinstance(result.exception, SystemExit):
        with CliRunner().isolation() as (_, errors, _):
            try:
                with plain_errors():
                    raise result.exception
            except SystemExit:
                result.stderr_bytes = errors.getvalue()
    return result
