"""An import is either refused with its cause, or opens everywhere and plays on."""

import json
import random
from contextlib import suppress
from copy import deepcopy
from functools import reduce
from operator import getitem

import pytest

from ploughshare.colony.referee import commands as ref
from ploughshare.core.outcome import Done
from ploughshare.play import Refused, SaveError, Saves
from ploughshare.saves.records import Table, TableAids
from tests.support.random_play import RULE_SETS, random_play
from tests.support.refereeing import refereed_play
from tests.support.saves import FORMATS, GAMES, client_of, fixture, pages_of
from tests.support.soak import SOAK

NO_DICE = Table(TableAids(own_dice=False, own_battles=False))
STATE = ("journal", -1, "state")
EVENTS = ("journal", -1, "events")
ODD = [None, True, -1, 0, 1, 2, 7, 99, 10**4, 10**9, 10**30, 0.5, "", "x", "<b>{0}", [], {}]


def refereed(seed, name="rich tabletop", turns=6):
    rules = RULE_SETS[name]
    game = Saves().found_at_table(NO_DICE, seed=seed, rules=rules)
    tried = refereed_play(rules, str(seed), turns)
    game.play(*(command for _, command, outcome in tried if isinstance(outcome, Done)))
    return game


def played(seed, name):
    rules, saves = RULE_SETS[name], Saves()
    game = (saves.start_muster if "muster" in name else saves.found_colony)(seed=seed, rules=rules)
    tried = random_play(rules, str(seed))
    game.play(*(command for _, command, outcome in tried if isinstance(outcome, Done)))
    return game


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ((*STATE, "stores", "food"), -1, "`food` is negative"),
        ((*STATE, "moon", "practised"), {"farming": [999]}, "no .*settler “999”"),
        ((*STATE, "practice"), {"farming": {"999": 1}}, "no .*settler “999”"),
        ((*STATE, "people", "settlers", 0, "job"), "wizard", "wizard"),
        ((*STATE, "people", "settlers", 0, "name"), "x" * 999, "a name is over"),
        ((*STATE, "people", "settlers", 0, "name"), "\x1b[2J", "cannot be printed"),
        ((*STATE, "town", "buildings", 0, "kind"), "castle", "no building “castle”"),
        ((*STATE, "town", "buildings", 0, "area"), 999, "no explored area “999”"),
        (("journal", 0, "state", "people", "settlers", 0, "id"), 2, "2 settlers have the number 2"),
        ((*STATE, "people", "settlers", 0, "supernumerary"), True, "with no referee"),
        ((*STATE, "turn"), 400, "out of order"),
        ((*STATE, "stage"), "ended", "ending does not fit"),
        (EVENTS, [{"type": "Elected", "settler": 999}], "no settler “999”"),
        (
            EVENTS,
            [{"type": "JobsChanged", "jobs": {"99": "idle"}, "ordered": True}],
            "settler “99”",
        ),
        (("rules", "arrivals", "dice", "count"), 0, "from 1 to 100 dice, not 0"),
        (("rules", "disease", "sick", "count"), 10**9, "`sick` is 1000000000d"),
        (("rules", "fire", "house"), "castle", "no building `castle`"),
        (("journal",), [], "journal is empty"),
        (("seed",), "x" * 999, "seed is over"),
    ],
)
def test_what_cannot_be_a_game_is_refused_with_its_cause(path, value, cause):
    file, saves = json.loads(fixture("mid-decision.json")), Saves()
    reduce(getitem, path[:-1], file)[path[-1]] = value
    with pytest.raises(SaveError, match=cause):
        saves.import_game(json.dumps(file).encode())
    assert not saves.games()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"stores": {"food": -1}}, "`food` is negative"),
        ({"people": {"settlers": {"999": {"age": 1}}}}, "changes do not fit"),
        ({"aims": [[], 10**12, {}]}, "changes do not fit"),
        ({"turn": {"0": 1}}, "changes do not fit"),
        ([["turn"], [], {}], "missing required field `turn`"),
        (7, "changes do not fit"),
    ],
)
def test_changes_that_make_no_game_are_refused(changes, cause):
    file = json.loads(fixture("mid-decision.json"))
    file["journal"][3]["changes"] = changes
    with pytest.raises(SaveError, match=f"in entry 3, .*{cause}"):
        Saves().import_game(json.dumps(file).encode())


def reordered(content, arrange):
    return json.dumps(json.loads(content, object_pairs_hook=lambda pairs: dict(arrange(pairs))))


@pytest.mark.parametrize("arrange", [sorted, reversed])
@pytest.mark.parametrize("key", ["mid-roll", "season", "random"])
def test_nothing_depends_on_the_order_of_an_exports_keys(key, arrange):
    content = played(1, "rich charter").export() if key == "random" else fixture(f"{key}.json")
    plain = Saves().import_game(content)
    arranged = Saves().import_game(reordered(content, arrange).encode())
    assert arranged.verify() is None
    assert arranged.export() == plain.export()


def test_a_sorted_export_of_format_1_verifies_and_plays_on_alike():
    content = fixture("mid-decision.json", FORMATS[0])
    plain = Saves().import_game(content)
    arranged = Saves().import_game(reordered(content, sorted).encode())
    assert arranged.verify() is None
    while not plain.over:
        assert arranged.go_on() == plain.go_on()


def test_an_import_never_overwrites():
    saves = Saves()
    game = saves.found_colony(seed=1)
    exported = game.export()
    game.go_on()
    assert saves.import_game(exported).id != game.id
    assert saves.open(game.id).view == game.view


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_an_export_that_an_editor_or_a_shell_has_encoded_again_opens(encoding):
    exported = fixture("mid-roll.json")
    again = Saves().import_game(exported.decode().encode(encoding))
    assert again.export() == Saves().import_game(exported).export()


@pytest.mark.parametrize("key", ["name", "\x1b[2J"])
def test_an_export_sends_no_escape_to_the_terminal(key):
    file = json.loads(fixture("season.json"))
    file["rules"][key] = "\x1b[2J"
    with pytest.raises(SaveError, match="in its rules") as refusal:
        Saves().import_game(json.dumps(file).encode())
    assert "\x1b" not in str(refusal.value)


def test_a_game_that_a_referee_took_past_the_usual_limits_opens():
    game = Saves().found_at_table(NO_DICE, seed=1)
    game.play(
        ref.SetStores({"food": 999_999}),
        ref.AddBuilding("church", count=40),
        ref.AddSettler(ref.Recruit("Methuselah", age=969)),
        *(ref.EditSettler(number, job="smith") for number in range(1, 6)),
    )
    assert Saves().import_game(game.export()).view == game.view


@pytest.mark.soak
@pytest.mark.timeout(3600)
@pytest.mark.parametrize("name", RULE_SETS)
def test_whatever_was_played_imports_again(name):
    # Each of the referee's changes to rules so large takes a quarter of a second to check.
    turns = 3 if name == "frontier" and not SOAK else 16
    for seed in range(40 if SOAK else 1):
        at_table = [] if "muster" in name else [refereed(seed, name, turns)]
        for game in [played(seed, name), *at_table]:
            assert Saves().import_game(game.export()).export() == game.export()


def places(node):
    """Each (container, key) within decoded JSON."""
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


def mutated(content, rng):
    file = json.loads(content)
    last, some = file["journal"][-1], rng.choice(file["journal"])
    part = rng.choice([file["rules"], file["details"], last, last, some, some["events"] or some])
    if part is last and rng.random() < 0.5:
        part = last["state"]
    # By field, or the settlers would take nearly every blow.
    fields = {}
    for node, key in places(part):
        fields.setdefault(key if isinstance(key, str) else "", []).append((node, key))
    node, key = rng.choice(rng.choice(list(fields.values())))
    old, how = node[key], rng.random()
    if how < 0.15:
        del node[key]
    elif how < 0.25 and isinstance(node, list):
        node.insert(key, old)
    else:
        values = ODD if how < 0.75 else [each[name] for each, name in places(some)]
        alike = [each for each in values if type(each) is type(old) and each != old]
        node[key] = deepcopy(rng.choice(alike if alike and rng.random() < 0.9 else values))
    return json.dumps(file).encode()


def survives(saves, client, content):
    """False if it was refused. A failure in a page or in play is raised."""
    try:
        game = saves.import_game(content)
    except (SaveError, Refused):
        return False
    for page in pages_of(game):
        assert client.get(page).status_code < 500, page
    for _ in range(5):
        # A limit may stop it, in plain words.
        with suppress(Refused, SaveError):
            game.go_on()
    assert client.get(f"/games/{game.id}").status_code == 200
    return True


@pytest.mark.soak
@pytest.mark.timeout(3600)
@pytest.mark.parametrize("key", [*GAMES, "refereed"])
def test_a_mutated_export_is_refused_or_plays(key):
    content = refereed(1, turns=3).export() if key == "refereed" else fixture(f"{key}.json")
    saves = Saves()
    client = client_of(saves)
    assert survives(saves, client, content)
    for seed in range(400 if SOAK else 5):
        print("seed", seed)  # Shown if it fails.
        survives(saves, client, mutated(content, random.Random(seed)))
