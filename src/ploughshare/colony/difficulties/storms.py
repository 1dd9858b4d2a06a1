"""D6. Storms keep newcomers away and explorers at home."""

from ploughshare.colony.step import Step


def strike(step: Step) -> None:
    step.set_moon(storms=True)
