from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("editor", "0010_sources_of_edits"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="reviewrequest",
            name="one_request_a_reviewer",
        ),
        migrations.AddField(
            model_name="mention",
            name="is_by_name",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="reviewrequest",
            name="seen_decision",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddConstraint(
            model_name="reviewrequest",
            constraint=models.UniqueConstraint(fields=("catalog", "reviewer", "author"), name="one_request_a_pair"),
        ),
    ]
