"""Outages are kept as one sum for each platform."""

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
