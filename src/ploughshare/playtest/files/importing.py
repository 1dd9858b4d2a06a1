"""Files pooled together: studies' exports, and testers' own. A bad one holds up no other."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import IO

from ploughshare.core.printable import printable
from ploughshare.play import Refused
from ploughshare.playtest.files import exchange, returns
from ploughshare.playtest.pooling import Pooled
from ploughshare.playtest.store import Studies
from ploughshare.playtest.study import Records, finished


@dataclass
class Imported:
    pooled: Pooled = field(default_factory=Pooled)
    study_ids: set[str] = field(default_factory=set)
    """Those that took a file."""
    senders: set[str] = field(default_factory=set)
    """The testers whose own files came."""
    remarks: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    """One for each file that was refused."""

    @property
    def news(self) -> list[str]:
        return [*self.pooled.in_words(), *self.remarks] if self.study_ids else []


def import_files(
    studies: Studies, files: Iterable[tuple[str, IO[bytes]]], into: str | None = None
) -> Imported:
    """Each goes to its own study, or to the one given. Raises NotFound and SaveError."""
    done = Imported()
    for name, file in files:
        try:
            records = _read(studies, file.read(exchange.MOST_BYTES + 1), into, done)
            done.pooled.take_in(studies.pool(records, into))
            done.study_ids.add(into or records.study.id)
        except Refused as refused:
            done.faults.append(f"{printable(name[:100])}: {refused}")
    for study_id in done.study_ids:
        _name_drop_outs(done, studies.records(study_id))
    return done


def _read(studies: Studies, content: bytes, into: str | None, done: Imported) -> Records:
    here = [each.study for each in studies.listing() if each.study]
    text = exchange.text_of(content, done.remarks.append)
    if exchange.kind_of(text) != returns.KIND:
        return exchange.from_text(text, [rules for study in here for rules in study.variants])
    records = returns.read(text, [study for study in here if into in (None, study.id)])
    done.senders.update(each.id for each in records.testers)
    return records


def _name_drop_outs(done: Imported, records: Records) -> None:
    played = records.by_tester()
    for tester in records.testers:
        if tester.id in done.senders and len(finished(played[tester.id])) < records.study.seasons:
            done.pooled.remark("Unfinished, and a drop-out unless a later file comes", tester)
