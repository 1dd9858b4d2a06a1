from typer.testing import CliRunner

from ploughshare.cli.rules import app
from ploughshare.rules import load_rules


def test_show_writes_utf_8_to_a_file_but_never_over_its_source(tmp_path):
    source, out = tmp_path / "mine.toml", tmp_path / "out.toml"
    source.write_text('name = "Böhnstadt"\nextends = "tabletop"\npests.watch = 9', encoding="utf-8")
    for target, status in ((out, 0), (source, 1)):
        ran = CliRunner().invoke(app, ["show", str(source), "--out", str(target)])
        assert ran.exit_code == status
    assert 'name = "Böhnstadt"' in out.read_text(encoding="utf-8")
    assert load_rules(out) == load_rules(source)
    assert "1 difference from `tabletop`" in CliRunner().invoke(app, ["check", str(out)]).output
