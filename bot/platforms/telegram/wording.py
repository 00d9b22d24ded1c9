"""What only Telegram has to say."""

MOVE_IS_IN = "Your move is in. Busy group: the board will follow."
TAP_IS_IN = "Got it. Busy group: the answer will follow."
