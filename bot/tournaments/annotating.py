"""What a tournament adds to a game's PDN: the event, the round, the balloted moves and any ruling."""

from dataclasses import replace

from bot.score import Score, Step
from bot.tournaments.seating import opening_of
from bot.wording.rulings import described
from bot.wording.standings import title
from rules.fen import write_position
from storage import pairings, rulings, tournaments
from storage.database import Db
from storage.records import GameRecord

RULING = "Ruling"


def annotated(db: Db, record: GameRecord) -> Score:
    score = Score.of_game(db, record)
    if not record.tournament_id or not (pairing := pairings.of_game(db, record.tournament_id, record.id)):
        return score
    tournament = tournaments.load(db, record.tournament_id)
    leg = f".{pairing.leg + 1}" * (tournament.balloted or pairing.leg > 0)
    tags = score.tags | {"Event": title(tournament), "Round": f"{pairing.round}{leg}"}
    if made := rulings.on_result(db, tournament.id, record.id):
        tags[RULING] = " ".join(map(described, made))
    opening, variant = opening_of(tournament, pairing), score.variant
    # If a mended rule has changed what the lot gives, the game is written from its own start.
    if not opening or opening[-1].position != score.start:
        return replace(score, tags=tags)
    drawn = (
        Step("move", game.last[-1].text, write_position(variant.board, game.position)) for game in opening
    )
    return replace(score, tags=tags, start=variant.start, steps=(*drawn, *score.steps))
