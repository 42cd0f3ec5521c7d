"""One ordered list of steps builds a new gradebook and upgrades an old one.

To add a step, write `versions/NNNN_what.py` with `revision = "NNNN"`. Steps only go forward.
"""

from functools import cache
from pathlib import Path

from sqlalchemy import Connection

FOLDER = Path(__file__).parent


def revisions() -> list[str]:
    """Read off the file names, since Alembic is slow to import and most gradebooks are current."""
    return _revisions_in(FOLDER)


@cache
def _revisions_in(folder: Path) -> list[str]:
    return sorted(path.name[:4] for path in (folder / "versions").glob("[0-9]*.py"))


def upgrade(db: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    command.upgrade(config, "head")
