"""Time, the start and the Charter (T1 to T6)."""

from ploughshare.rules import ColonyRules
from ploughshare.story.rulebook.pages import Chapter, Entry, entry, printed, ruling, tabulated
from ploughshare.story.text.grammar import counted, listed, signed
from ploughshare.story.text.words import a_building, amount, goods_listed, workers


def chapter(rules: ColonyRules) -> Chapter:
    calendar = rules.calendar
    entries = [
        entry(
            "T1",
            "The turn",
            [
                printed(
                    "every turn runs through Resources, Investment, Difficulty, Population "
                    "and Exploration"
                ),
                ruling(
                    "you set the jobs before Resources, and build, trade and forge in Investment"
                ),
                ruling(
                    "where a sum does not come out even, a loss rounds down and a need rounds up"
                ),
            ],
        ),
        entry(
            "T2",
            "Income",
            [
                printed(
                    "only the workers and buildings that you have as a turn opens bring income"
                ),
                printed("whatever you finish, even a fence, is of use from the following turn"),
                ruling("until then it houses nobody, defends nothing and cannot burn"),
                printed("stores keep, and can grow to any size"),
            ],
        ),
        entry(
            "T3",
            "The year",
            [
                ruling(f"a turn is called a moon, and {calendar.moons} of them make a year"),
                ruling(
                    f"the fields are open for {counted(calendar.open_moons, 'moon')}, "
                    f"and winter takes the last {calendar.winter_moons}",
                    calendar.winter_moons,
                ),
                ruling("there is no winter", not calendar.winter_moons),
            ],
        ),
        _start(rules),
        _charter(rules),
    ]
    if calendar.mercy_moons:
        mercy = [
            ruling(f"until Moon {calendar.mercy_moons + 1}, nobody dies of a difficulty"),
            ruling("that covers duels, disease, pirates and sorties"),
            ruling("settlers can still be robbed, fall ill or starve"),
        ]
        entries.append(entry("T6", "The first moons", mercy))
    return Chapter("Time and the Charter" if rules.charter.enabled else "Time", tuple(entries))


def _start(rules: ColonyRules) -> Entry:
    start = rules.start
    families = counted(min(start.families, start.settlers), "family")
    town = listed([a_building(rules, kind, n) for kind, n in start.buildings.items() if n])
    jobs = listed([workers(rules, job, n) for job, n in start.jobs.items() if n])
    return entry(
        "T4",
        "The landing",
        [
            ruling(
                f"you begin with {counted(start.settlers, 'settler')} in {families}, "
                f"from {start.youngest} to {start.oldest} years old"
            ),
            ruling(f"the town has {town}", town),
            ruling(f"the stores hold {goods_listed(rules, start.stores)}"),
            ruling(f"as far as there are places, the first jobs are {jobs}", jobs),
        ],
    )


def _charter(rules: ColonyRules) -> Entry:
    charter, fewest = rules.charter, rules.charter.fewest_settlers
    few = "nobody is left" if fewest == 1 else f"fewer than {fewest} settlers are left"
    ends = [
        ruling(f"the colony is lost the moment that {few}"),
        ruling("you may give it up whenever you like"),
        ruling("either way, it cannot be played on"),
    ]
    if not charter.enabled:
        return entry(
            "T5", "The end", [ruling("there is no Charter, no last moon and no score")], ends
        )
    asked = [
        *[counted(charter.settlers, "settler")] * (charter.settlers > 0),
        *[amount(rules, "harvest", charter.harvest)] * (charter.harvest > 0),
        *[amount(rules, "thalers", charter.thalers)] * (charter.thalers > 0),
        *["a Governor in office at the end of the last Investment"] * charter.governor,
    ]
    worth = charter.score
    points = (
        ("Settler", worth.settler),
        ("Point of Harvest", worth.harvest),
        ("Thaler", worth.thaler),
        ("Death", worth.death),
    )
    return entry(
        "T5",
        "The Charter",
        [
            ruling(f"the colony is judged when Year {charter.years} ends, after its last arrivals"),
            ruling(f"to win the Charter you need {listed(asked) or 'only to last so long'}"),
            ruling("you may play on afterwards, and the judgement stands"),
        ],
        ends,
        [ruling("every ending is scored; those who merely left are not counted as deaths")],
        table=tabulated("ruling", ("Each", "Scores"), [(a, signed(b)) for a, b in points]),
    )
