"""All that a study's site is given. Any visitor can read it."""

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ploughshare.playtest.study import Study, prose

_LONGEST_ADDRESS = 200


class Handout(Struct, frozen=True):
    study: Study
    send_to: str
    """Where testers are to send their files, in the designer's words."""


def handout(study: Study, send_to: str = "") -> bytes:
    """Play needs neither the hypothesis nor the main measure, and knowing them would sway it."""
    bare = replace(study, hypothesis="", measure="")
    return msgspec.json.encode(Handout(bare, prose(send_to, "address", _LONGEST_ADDRESS)))
