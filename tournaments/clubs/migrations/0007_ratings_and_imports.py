from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0006_tags"),
    ]

    operations = [
        migrations.AddField(
            model_name="club",
            name="ratings",
            field=models.BooleanField(default=True),
        ),
        migrations.AlterField(
            model_name="clublogentry",
            name="action",
            field=models.CharField(
                choices=[
                    ("token_issued", "Issued a token"),
                    ("token_revoked", "Revoked a token"),
                    ("invited", "Made an invitation"),
                    ("organiser_added", "Added an organiser"),
                    ("organiser_removed", "Removed an organiser"),
                    ("player_claimed", "Linked a player to their own account"),
                    ("player_released", "Unlinked a player from their account"),
                    ("anonymised", "Anonymised a player"),
                    ("player_merged", "Merged a duplicate into a player"),
                    ("player_deleted", "Deleted a player"),
                    ("tournament_deleted", "Deleted a tournament"),
                    ("results_imported", "Imported a results sheet"),
                    ("import_taken_back", "Took back an import of results"),
                ],
                max_length=24,
            ),
        ),
    ]
