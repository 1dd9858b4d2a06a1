"""D4. Drought takes back part of what this turn's land gave."""

from ploughshare.colony.step import Step


def strike(step: Step) -> None:
    moon, share = step.colony.moon, step.rules.drought.lose_one_in
    step.take("food", moon.crop // share, "drought")
    withered = step.take("harvest", moon.harvest // share, "drought")
    step.set(year_harvest=step.colony.year_harvest - withered)
