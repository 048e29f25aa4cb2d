from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("clubs", "0010_master_bot")]

    operations = [migrations.RenameField("player", "tag", "suffix")]
