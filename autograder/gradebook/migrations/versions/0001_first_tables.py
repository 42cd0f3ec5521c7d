"""The first tables, and the secret."""

import secrets
from typing import Any

from alembic import op
from sqlalchemy import Boolean, Column, Float, ForeignKey, Index, Integer, LargeBinary, Text, text

revision = "0001"
down_revision = None


def create_log(name: str, *columns: Column[Any] | Index) -> None:
    event = Column("event", Integer, ForeignKey("event.n"), nullable=False)
    op.create_table(name, Column("n", Integer, primary_key=True), event, *columns)


def upgrade() -> None:
    op.create_table("secret", Column("value", LargeBinary, nullable=False))
    op.create_table(
        "event",
        Column("n", Integer, primary_key=True),
        Column("kind", Text, nullable=False),
        Column("work", Text, nullable=False),
        Column("by", Text, nullable=False),
        Column("at", Text, nullable=False),
        Index("ix_event_kind_work", "kind", "work"),
    )
    op.create_table(
        "blob", Column("sha256", Text, primary_key=True), Column("data", LargeBinary, nullable=False)
    )
    create_log("student", Column("id", Text, nullable=False, unique=True))
    create_log(
        "identity",
        Column("student", Text, ForeignKey("student.id"), nullable=False, index=True),
        Column("id", Text, nullable=False),
        Column("lms_id", Text, nullable=False),
        Column("username", Text, nullable=False),
        Column("email", Text, nullable=False),
        Column("participant", Text, nullable=False),
        Column("name", Text, nullable=False),
        Column("enrolled", Boolean, nullable=False),
    )
    create_log(
        "edition",
        Column("work", Text, nullable=False),
        Column("assignment", Boolean, nullable=False),
        Column("honours", Text, nullable=False),
    )
    create_log(
        "version",
        Column("edition", Integer, ForeignKey("edition.n"), nullable=False),
        Column("exercise", Text, nullable=False),
        Column("path", Text),
        Column("text", Text, ForeignKey("blob.sha256"), nullable=False),
        Column("data", Text, ForeignKey("blob.sha256"), nullable=False),
        Column("parts", Text, nullable=False),
        Column("shared", Text),
    )
    create_log(
        "variant",
        Column("student", Text, ForeignKey("student.id"), nullable=False),
        Column("work", Text, nullable=False),
        Column("exercise", Text, nullable=False),
        Column("handed", Text, nullable=False),
        Index("ix_variant_student", "student", "work", "exercise", unique=True),
    )
    create_log(
        "source",
        Column("work", Text, nullable=False),
        Column("name", Text, nullable=False),
        Column("format", Text, nullable=False),
        Column("file", Text, ForeignKey("blob.sha256")),
    )
    create_log(
        "submission",
        Column("work", Text, nullable=False, index=True),
        Column("student", Text, ForeignKey("student.id")),
        Column("source", Integer, ForeignKey("source.n")),
        Column("answers", Text, nullable=False),
        Column("times", Text, nullable=False),
        Column("number", Integer),
        Column("place", Text, nullable=False),
        Column("folder", Text, nullable=False),
        Column("problem", Text, nullable=False),
        Column("token", Text),
        Column("held", Text),
        Index("ix_submission_student", "student", "work"),
    )
    create_log(
        "amendment",
        Column("submission", Integer, ForeignKey("submission.n"), nullable=False, index=True),
        Column("answers", Text, nullable=False),
        Column("times", Text, nullable=False),
        Column("problem", Text, nullable=False),
    )
    create_log(
        "placement",
        Column("submission", Integer, ForeignKey("submission.n"), nullable=False, index=True),
        Column("student", Text, ForeignKey("student.id"), index=True),
        Column("discarded", Boolean, nullable=False),
        Column("reason", Text, nullable=False),
    )
    create_log(
        "grading",
        Column("submission", Integer, ForeignKey("submission.n"), nullable=False, index=True),
        Column("edition", Integer, ForeignKey("edition.n"), nullable=False),
        Column("program", Text, nullable=False),
        Column("marks", Text, nullable=False),
    )
    create_log(
        "override",
        Column("submission", Integer, ForeignKey("submission.n"), nullable=False, index=True),
        Column("part", Text, nullable=False),
        Column("points", Float),
        Column("read_as", Text),
        Column("beneath", Text, nullable=False),
        Column("reason", Text, nullable=False),
    )
    create_log(
        "extension",
        Column("work", Text, nullable=False),
        Column("student", Text, ForeignKey("student.id"), nullable=False, index=True),
        Column("due", Text),
        Column("attempts", Integer),
        Column("reason", Text, nullable=False),
    )
    create_log(
        "excusal",
        Column("work", Text, nullable=False),
        Column("student", Text, ForeignKey("student.id"), nullable=False, index=True),
        Column("excused", Boolean, nullable=False),
        Column("reason", Text, nullable=False),
    )
    create_log(
        "voiding",
        Column("work", Text, nullable=False),
        Column("part", Text, nullable=False),
        Column("effect", Text, nullable=False),
        Column("reason", Text, nullable=False),
    )
    create_log(
        "link",
        Column("student", Text, ForeignKey("student.id"), index=True),
        Column("sha256", Text, index=True),
    )
    op.execute(text("INSERT INTO secret VALUES (:value)").bindparams(value=secrets.token_bytes(32)))
