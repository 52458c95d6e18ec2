from django.db import migrations


class Migration(migrations.Migration):
    """The table stays, and belongs to `studio.limits` from here on."""

    dependencies = [("agent_publishing", "0001_initial")]

    operations = [
        migrations.AlterModelTable("Tally", "limits_tally"),
        migrations.SeparateDatabaseAndState(state_operations=[migrations.DeleteModel("Tally")]),
    ]
