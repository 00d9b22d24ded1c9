"""Lost time as one sum, queue games, tournaments' zones, and indexes for a large database."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "lost_time",
        sa.Column("platform", sa.Text(), nullable=False),
        sa.Column("seconds", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("platform"),
    )
    op.add_column("games", sa.Column("queue_id", Id, nullable=True))
    op.create_index("games_by_pace", "games", ["waits_on", "quick"])
    op.add_column("tournaments", sa.Column("zone", sa.Text(), server_default="UTC", nullable=False))
    op.add_column("tournaments", sa.Column("postings", sa.Integer(), server_default="0", nullable=False))
    op.add_column("tournaments", sa.Column("changed_at", sa.Double(), nullable=True))
    op.drop_index(op.f("tournaments_by_start"), table_name="tournaments")
    op.create_index("tournaments_by_stage", "tournaments", ["platform", "stage"])
    op.add_column("boards", sa.Column("open", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.drop_index(op.f("boards_by_chat"), table_name="boards")
    op.create_index("boards_by_chat", "boards", ["chat", "open", "shown_at"])
    for name, table, columns, rows in (
        ("games_by_invited", "games", ["invited_username", "waits_on"], "invited_username <> ''"),
        ("messages_by_offer", "messages", ["id", "chat"], "offer IS NOT NULL"),
    ):
        op.create_index(name, table, columns, sqlite_where=sa.text(rows), postgresql_where=sa.text(rows))
    op.create_index("solvers_by_attempt", "solvers", ["attempt_id"])

    op.execute(
        "UPDATE boards SET open = true"
        " WHERE game_id IN (SELECT id FROM games WHERE status IN ('challenge', 'playing'))"
    )
    # These named whoever reacted, and /forget no longer looks among events.
    op.execute("DELETE FROM events WHERE platform = 'discord' AND id LIKE '%:%'")
