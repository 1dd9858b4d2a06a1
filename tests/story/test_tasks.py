from ploughshare.colony import commands as do
from ploughshare.story.advice.tasks import first_tasks
from tests.story.games import TABLETOP, Game
from tests.support.rules import pinned, pinned_tabletop


def test_each_task_is_ticked_by_doing_it():
    def newly_done():
        now = {task.text for task in first_tasks(*game.told) if task.done}
        assert done <= now
        new = now - done
        done.update(now)
        return new

    game, done = Game().stock(food=99, lumber=99), set()
    assert newly_done() == set()
    game.give(do.Gather(), do.Build("smithy"))
    assert newly_done() == {"Lay out a Smithy"}
    game.give(do.Trade("trinket_for_ore"), do.Build("governors_house"))
    assert newly_done() == {"Barter with the Sevari", "Lay out a Governor's House"}
    for _ in range(5):
        game.moon(difficulty="drought")
    assert newly_done() == {"Explore an area"}
    game.give(do.SetJobs({"builder": 2, "smith": 1}))
    assert newly_done() == {"Appoint a smith"}
    game.give(do.Gather(), do.Forge(ploughs=1))
    assert newly_done() == {"Forge ploughs or spears"}
    game.give(do.Build("log_house"))
    assert newly_done() == {"Lay out a Log house"}
    game.give(do.Elect(1))
    assert newly_done() == {"Elect a Governor"}
    assert len(first_tasks(*game.told)) == len(done)


def test_a_cancelled_site_does_not_count():
    game = Game().give(do.Gather(), do.Build("smithy"), do.CancelSite(1))
    assert not first_tasks(*game.told)[0].done


def test_only_what_the_rules_allow_is_asked():
    tabletop = " ".join(task.text + task.why for task in first_tasks(*Game(TABLETOP).told))
    assert "tools" not in tabletop
    assert "spear" not in tabletop.lower()
    needed = Game(pinned_tabletop("work.needs_tools = true"))
    assert "Forge tools" in [task.text for task in first_tasks(*needed.told)]
    rules = pinned("buildings.governors_house.limit = 0\ntrade.barter_deals = 0")
    asked = [task.text for task in first_tasks(*Game(rules).told)]
    assert len(asked) == 5
    assert not {"Elect a Governor", "Barter with the Sevari"} & set(asked)


def test_the_task_shown_can_be_done_now_and_the_governor_comes_early():
    def undone():
        return [task for task in first_tasks(*game.told) if not task.done]

    game = (
        Game().stock(lumber=99).give(do.Gather(), do.Build("smithy"), do.Trade("trinket_for_ore"))
    )
    assert undone()[0].text == "Lay out a Governor's House"
    game.give(do.Build("governors_house"))
    assert [task.text for task in undone()[:3]] == [
        "Explore an area",
        "Lay out a Log house",
        "Appoint a smith",
    ]
    assert undone()[2].why.startswith("First the builders must finish the Smithy.")
    game.erect("governors_house")
    assert undone()[0].text == "Elect a Governor"
    game.erect("smithy")
    assert undone()[0].text == "Appoint a smith"
    assert "builders" not in undone()[0].why
