"""The real command line, without Telegram's flood limits: a launcher, like the stand-in's own."""

import sys

from bot.cli import main
from bot.platforms.telegram import flood
from tests.standins.discord_launcher import point_at

if __name__ == "__main__":
    flood.CHAT_GAP = flood.GROUP_GAP = 0
    flood.MOST_A_SECOND = 10_000
    point_at(sys.argv.pop(1))
    main()
