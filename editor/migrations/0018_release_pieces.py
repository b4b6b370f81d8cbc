import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("editor", "0017_source_arguments")]

    operations = [
        # Only the fields get new names. Their columns, and so the releases made until now, stay as they are.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameField("release", "manifest", "whole_manifest"),
                migrations.RenameField("release", "revisions", "whole_revisions"),
                migrations.AlterField("release", "whole_manifest", models.TextField(db_column="manifest")),
                migrations.AlterField("release", "whole_revisions", models.TextField(db_column="revisions")),
            ]
        ),
        migrations.AddField("release", "manifest_pieces", models.TextField(db_default="[]", default="[]")),
        migrations.AddField("release", "revision_pieces", models.TextField(db_default="[]", default="[]")),
        migrations.CreateModel(
            name="ReleasePiece",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.TextField()),
                (
                    "catalog",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="editor.catalog"
                    ),
                ),
            ],
        ),
    ]
