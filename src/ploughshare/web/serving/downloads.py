"""Files that the browser saves."""

import re
from io import BytesIO

from flask import Response, send_file


def download(content: bytes, name: str, suffix: str, mimetype: str) -> Response:
    """`name` may be any text; only its letters and digits reach the file name."""
    stem = re.sub(r"[^\w]+", "-", name).strip("-") or "ploughshare"
    return send_file(BytesIO(content), mimetype, as_attachment=True, download_name=stem + suffix)
