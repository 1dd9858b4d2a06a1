"""What a route needs from the running app."""

from flask import abort, current_app

from ploughshare.play import ColonyGame, Saves


def saves() -> Saves:
    found: Saves = current_app.extensions["saves"]
    return found


def colony_game(game_id: str) -> ColonyGame:
    game = saves().open(game_id)
    if not isinstance(game, ColonyGame):
        abort(404, "Only a colony has this page.")
    return game
