from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="low_priority",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="heartbeat",
            name="process",
            field=models.CharField(max_length=100, primary_key=True, serialize=False),
        ),
    ]
