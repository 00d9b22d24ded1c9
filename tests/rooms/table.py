"""Shorthand for transcripts: two players at a board in any room."""

from tests.databases import rows_at, url_for

ADA, BOLA, ONLOOKER = "Ada", "Bola", "Chidi"


class News(list):
    """What the bot showed in answer to one action."""

    @property
    def text(self):
        return "\n".join(seen.text for seen in self)

    @property
    def pings(self):
        return [name for seen in self for name in seen.pings]

    def with_button(self, label):
        return next(seen for seen in reversed(self) if label in seen.buttons)


class Table:
    """Ada moves first. Every `Room` action can be called on it, and it keeps track of the latest board."""

    def __init__(self, room, database_path):
        self.room, self._path = room, database_path
        self.board = None

    def __getattr__(self, name):
        async def act(*arguments, **options):
            news = News(await getattr(self.room, name)(*arguments, **options))
            self.board = next((seen for seen in reversed(news) if "· game #" in seen.text), self.board)
            return news

        return act

    async def begin(self, challenger=ADA, **options):
        other, side = (BOLA, "first") if challenger == ADA else (ADA, "second")
        challenge = await self.command(challenger, "play", opponent=other, side=side, **options)
        return await self.press(other, "Accept", challenge.with_button("Accept"))

    @property
    def mover(self):
        return self.board.text.rpartition("▶ ")[2].split()[0]

    async def tap(self, *labels):
        """Press these buttons on the live board, each as the player to move."""
        for label in labels:
            news = await self.press(self.mover, label, self.board)
        return news

    async def play(self, moves):
        """Type these moves in reply to the board, each as the player to move."""
        for move in moves.split():
            before = self.board
            news = await self.type(self.mover, move, self.board)
            assert self.board is not before, news.text
        return news

    async def refuses(self, reason, action):
        """The action is answered with this reason, and changes no game."""
        before = self.rows(games := "SELECT id, status, revision, state FROM games ORDER BY id")
        news = await action
        assert reason in news.text
        assert self.rows(games) == before
        return news

    def rows(self, query):
        return rows_at(url_for(self._path), query)

    def age_deadlines(self, seconds):
        """As if the clocks had run this much longer, without the thousands of sweeps that a day takes."""
        self.rows(
            f"UPDATE games SET deadline = deadline - {seconds}, clock_started = clock_started - {seconds}"
        )

    @property
    def actions(self):
        return [text for (text,) in self.rows("SELECT text FROM actions ORDER BY game_id, revision")]
