"""The journal file's tables. The models are bound to no database: a `Store` runs their queries.

Changing one changes the file format: see `migrations`.
"""

from typing import Any

from peewee import (
    SQL,
    AutoField,
    BlobField,
    BooleanField,
    FloatField,
    ForeignKeyField,
    IntegerField,
    Model,
    ModelDelete,
    Query,
    TextField,
)


def _lasting_id() -> AutoField:
    """SQLite's plain row ids are reused after a delete."""
    return AutoField(constraints=[SQL("AUTOINCREMENT")])


def _belongs_to(model: type[Model], column: str, index: bool = False) -> Any:
    return ForeignKeyField(model, column_name=column, backref="+", on_delete="CASCADE", index=index)


class TableModel(Model):
    @classmethod
    def deleting(cls, *conditions: Any) -> Query:
        """`delete().where(...)`, which peewee's type stubs can't follow."""
        return ModelDelete(cls).where(*conditions)


class RowModel(TableModel):
    id = _lasting_id()
    uid = TextField()
    shelf = IntegerField()
    version = IntegerField()
    seal = IntegerField()


class CampaignModel(RowModel):
    name = TextField()
    rules = TextField()
    chapter = IntegerField(null=True)
    opened = FloatField()
    play_version = IntegerField()

    class Meta:
        table_name = "campaign"


class ChapterModel(RowModel):
    campaign = _belongs_to(CampaignModel, "campaign", index=True)
    parent = IntegerField(null=True)
    rank = IntegerField()
    as_of = IntegerField(null=True)
    words = IntegerField()
    title = TextField()
    pov = TextField()
    status = TextField()
    synopsis = TextField()
    meta = TextField()
    kind = TextField()
    about = TextField()
    part = TextField()
    fork = TextField()
    notes = TextField()
    beats = TextField()
    tags = TextField()
    planned = BooleanField()
    pov_follows = BooleanField()
    acted = TextField()

    class Meta:
        table_name = "chapter"


class EntryModel(RowModel):
    campaign = _belongs_to(CampaignModel, "campaign")
    chapter = _belongs_to(ChapterModel, "chapter")
    position = TextField()
    kind = TextField()
    words = IntegerField()
    writer = TextField()
    origin = TextField()
    body = TextField()  # a blob, for a card

    class Meta:
        table_name = "entry"
        indexes = (
            (("chapter", "position"), False),
            (("campaign", "version"), False),
            (("campaign", "kind", "shelf"), False),
        )


class PersonModel(RowModel):
    campaign = _belongs_to(CampaignModel, "campaign", index=True)
    name = TextField()
    kind = TextField()
    sheet = TextField()
    retired = BooleanField()
    aliases = TextField()
    pronouns = TextField()
    secrets = TextField()
    tags = TextField()
    facts = TextField()

    class Meta:
        table_name = "person"


class SettingModel(RowModel):
    campaign = _belongs_to(CampaignModel, "campaign")
    key = TextField()
    value = TextField()

    class Meta:
        table_name = "setting"
        indexes = ((("campaign", "key"), True),)


class StepModel(TableModel):
    """One user action on a campaign's undo stack."""

    id = _lasting_id()
    campaign = _belongs_to(CampaignModel, "campaign")
    undone = BooleanField()
    label = TextField()
    chapter = IntegerField(null=True)
    open_move = IntegerField(null=True, index=True)
    body = BlobField()

    class Meta:
        table_name = "step"
        indexes = ((("campaign", "undone"), False),)


class RevisionModel(TableModel):
    """A chapter as it once was."""

    id = _lasting_id()
    chapter = _belongs_to(ChapterModel, "chapter", index=True)
    made = FloatField()
    reason = TextField()
    words = IntegerField()
    writer = TextField(constraints=[SQL("DEFAULT ''")])
    body = BlobField()

    class Meta:
        table_name = "revision"


class PictureModel(TableModel):
    campaign = _belongs_to(CampaignModel, "campaign")
    digest = TextField()
    data = BlobField()

    class Meta:
        table_name = "picture"
        indexes = ((("campaign", "digest"), True),)


class ReplicaModel(TableModel):
    """A piece of what a campaign needs for merging with its other copies."""

    id = _lasting_id()
    campaign = _belongs_to(CampaignModel, "campaign", index=True)
    kind = TextField()
    body = BlobField()

    class Meta:
        table_name = "replica"


class TallyModel(TableModel):
    """The words written on one day, less those deleted."""

    campaign = _belongs_to(CampaignModel, "campaign")
    day = TextField()
    words = IntegerField()

    class Meta:
        table_name = "tally"
        indexes = ((("campaign", "day"), True),)


class CheckpointModel(TableModel):
    """A cache: see checkpoints.py."""

    chapter = IntegerField(primary_key=True)
    campaign = _belongs_to(CampaignModel, "campaign", index=True)
    route = BlobField()
    effects = BlobField()
    body = BlobField()

    class Meta:
        table_name = "checkpoint"


MODELS = (
    CampaignModel,
    ChapterModel,
    EntryModel,
    PersonModel,
    SettingModel,
    StepModel,
    RevisionModel,
    PictureModel,
    ReplicaModel,
    TallyModel,
    CheckpointModel,
)
