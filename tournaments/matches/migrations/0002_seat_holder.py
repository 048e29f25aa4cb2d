from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("matches", "0001_initial")]

    operations = [
        migrations.AlterModelTable("seat", "matches_seat"),  # first, so that the table stays
        migrations.RenameModel("Seat", "SeatHolder"),
    ]
