from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("records", "0006_origin_of_a_change")]

    operations = [
        migrations.AddField(
            model_name="revision",
            name="recent",
            field=models.TextField(db_default="", help_text="What they touched, the latest first."),
        ),
    ]
