"""Outages are kept as one sum for each platform."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "lost_time",
        sa.Column("platform", sa.Text(), nullable=False),
        sa.Column("seconds", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("platform"),
    )
    op.create_index("games_by_pace", "games", ["waits_on", "quick"])
