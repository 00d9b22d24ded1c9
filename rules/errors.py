"""What the rules refuse, and the words for it."""

from enum import Enum
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rules.moves import Move


class Fault(Enum):
    UNKNOWN_VARIANT = "There is no variant called “{text}”. Choose from: {known}."
    UNKNOWN_CLOCK = "“{text}” is not a clock. Use 30s or 2m a turn, 5+3, 1d to 14d a move, or none."
    CLOCK_OUT_OF_RANGE = "The clock “{text}” is out of range: use {limits}."

    FEN_SHAPE = "“{text}” is not a FEN. One looks like W:W31,32,K33:B1-5, with the side to move first."
    FEN_OFF_BOARD = "Bad FEN: {text} is off the board."
    FEN_NOT_A_SQUARE = "Bad FEN: “{text}” is not a playing square."
    FEN_SQUARE_TWICE = "Bad FEN: {square} is listed twice."
    FEN_UNCROWNED = "Bad FEN: the {man} on {square} is on its crowning row, so it must be a king (K{square})."
    FEN_EMPTY = "Bad FEN: there are no pieces."
    FEN_HAND = "Bad FEN: there are no pieces in hand in {variant}."
    FEN_HAND_TOO_FULL = "Bad FEN: with those in hand, there are more pieces than squares."
    TOO_MANY_CAPTURES = "That position has too many ways to capture to be played."

    NOT_A_MOVE = "“{text}” is not a move. Give the two squares, like {example}."
    NO_SUCH_SQUARE = "There is no square {text} to play on."
    AMBIGUOUS = "{text} fits more than one move."
    NO_PIECE = "There is no piece on {square}."
    NOT_YOURS = "The piece on {square} is your opponent's."
    NO_PIECE_REACHES = "No piece on that file can move to {square}."
    PIECE_STUCK = "The piece on {square} cannot move."
    OCCUPIED = "{square} is occupied."
    MUST_CAPTURE = "Capturing is compulsory: {captures}."
    MUST_CAPTURE_BACKWARD = "{Men} capture backward too: {captures}."
    MUST_CAPTURE_FROM_AFAR = "Kings capture from a distance too: {captures}."
    MUST_CAPTURE_STRAIGHT = "Captures run along ranks and files too: {captures}."
    FORCED = "Your opponent forced the capture: {captures}."
    UNFINISHED = "A capture must be finished: {captures}."
    DODGED = "A king must land where it can go on capturing: {captures}."
    MOST_PIECES = "You must take the most pieces: {captures}."
    MOST_KINGS = "Of equally long captures, you must take the most kings: {captures}."
    MOST_VALUE = "You must take the highest value, and a king is worth {worth} {men}: {captures}."
    WITH_KING = "The king must do the capturing: {captures}."
    KING_EARLIEST = "Of equal captures, you must play the one that meets a king first: {captures}."
    CROWNING_ENDS_MOVE = "A {man} that is crowned ends its move there."
    MEN_MOVE_FORWARD = "{Men} do not move backward."
    MEN_TAKE_FORWARD = "{Men} do not capture backward in {variant}."
    MEN_SPARE_KINGS = "A {man} may not capture a king in {variant}."
    MEN_STEP = "A {man} moves one square, or jumps an enemy piece next to it."
    KINGS_STEP = "In {variant} a king moves one square, or jumps an enemy piece next to it."
    KING_RUN = "That king has made {run} plain moves in a row, so another piece must move."
    OFF_DIAGONAL = "Pieces move along the diagonals."
    OFF_RANK_AND_FILE = "Pieces move along ranks and files."
    BLOCKED = "The way from {square} is blocked."
    NO_SUCH_ROUTE = "The piece on {square} has no such capture."
    NO_ENTRY = "You have no piece in hand to enter."
    ENTRY_ROW = "A piece is entered on your own back row."

    PDN_NOT_TEXT = "That file is not text, so it is not PDN."
    PDN_EMPTY = "There are no games or positions in that text."
    PDN_TOO_LARGE = "That is too large to read: the limit is {limit} MB."
    PDN_TOO_HARD = "Reading stopped: the file has too many contrived positions or ambiguous moves."
    PDN_TOO_LONG = "The record has more than {limit} moves."
    PDN_TOO_DEEP = "Variations are nested more than {limit} deep."
    PDN_UNCLOSED = "“{text}” is never closed."
    PDN_GAP = "The moves before “{text}” are not given."
    PDN_SETUP = "A new position is set up in mid-game, and what follows is not read."
    PDN_GAME_TYPE = "GameType {text} is not a game that is played here."
    PDN_WHICH_VARIANT = "The moves fit {variants}, with different results. Say which variant it is."
    PDN_UNSETTLED = "It can be {moves}, and no later move settles it. The first is shown."
    PDN_REJOINED = "It can be {moves}, which later come to the same position. The first is shown."
    PDN_TOO_AMBIGUOUS = "The moves so far can be read in more than {limit} ways."
    GAME_OVER = "The game is already over."

    NO_HUFFING = "There is no huffing in {variant}: a capture cannot be skipped."
    NOTHING_TO_HUFF = "There is nothing to huff. A huff answers a skipped capture, once and straight away."
    NOT_LIABLE = "No piece on {square} skipped a capture."
    NO_FORCING = "A capture can be forced only in {variants}."
    NOTHING_TO_FORCE = "There is nothing to force. That answers a skipped capture, in place of a huff."
    OFFER_STANDS = "Your draw offer already stands. It is for your opponent to answer."
    ONE_OFFER_A_MOVE = "You may offer a draw once a move. Offer again after your next move."
    OWN_OFFER = "That is your own offer. It is for your opponent to answer."
    NO_OFFER = "That draw offer no longer stands."


class RulesError(Exception):
    def __init__(self, fault: Fault, text: str = "", **details: str) -> None:
        quoted = " ".join(text[:200].split())
        super().__init__(
            fault.value.format(text=quoted if len(quoted) <= 60 else f"{quoted[:60]}…", **details)
        )
        self.fault = fault

    def __reduce__(self) -> tuple[object, ...]:
        """Cross from a worker process as it is: `args` holds the message, not what `__init__` takes."""
        return type(self).__new__, (type(self), *self.args), vars(self)


class MalformedMove(RulesError):
    """The text is no move at all."""


class IllegalMove(RulesError):
    pass


class AmbiguousMove(RulesError):
    def __init__(self, text: str, candidates: list[Move]) -> None:
        super().__init__(Fault.AMBIGUOUS, text)
        self.candidates = candidates


class TooManyCaptures(RulesError):
    """A composed position is past the generator's limits."""

    def __init__(self) -> None:
        super().__init__(Fault.TOO_MANY_CAPTURES)
