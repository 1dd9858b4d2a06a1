"""D4. Drought takes back part of what this turn's land gave."""

from ploughshare.colony.events import FoodOwed
from ploughshare.colony.step import Step


def strike(step: Step) -> None:
    rules, moon = step.rules.drought, step.colony.moon
    due = moon.crop // rules.lose_one_in
    spent = due - step.take("food", due, "drought")
    withered = step.take("harvest", moon.harvest // rules.lose_one_in, "drought")
    step.set(year_harvest=step.colony.year_harvest - withered)
    if spent and rules.carries_over:
        step.set_threats(food_owed=step.colony.threats.food_owed + spent)
        step.tell(FoodOwed(spent))


def take_owed(step: Step) -> None:
    """Once a later turn's Food is in, and before any of it can be spent."""
    owed = step.colony.threats.food_owed
    if paid := min(owed, step.colony.stores.food):
        step.change("food", -paid, "drought", "owed")
        step.set_threats(food_owed=owed - paid)
