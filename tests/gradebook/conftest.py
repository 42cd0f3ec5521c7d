import shutil

import pytest

from autograder.gradebook import migrations
from tests.course.conftest import enrolled, room

__all__ = ["enrolled", "room"]

REBUILDS_A_PARENT_TABLE = """\
from alembic import op
from sqlalchemy import Column, Text

revision = "9000"
down_revision = "{}"


def upgrade():
    with op.batch_alter_table("submission", recreate="always") as table:
        table.add_column(Column("remark", Text))
"""


@pytest.fixture
def next_format(tmp_path_factory, monkeypatch):
    """The program as a later release will be: with one more migration, whose path is returned."""
    folder = shutil.copytree(migrations.FOLDER, tmp_path_factory.mktemp("release") / "migrations")
    step = folder / "versions" / "9000_remarks.py"
    step.write_text(REBUILDS_A_PARENT_TABLE.format(migrations.revisions()[-1]), encoding="utf-8")
    monkeypatch.setattr(migrations, "FOLDER", folder)
    return step
