from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("mail", "0002_recoveries")]

    operations = [migrations.RenameField("letter", "created_at", "released_at")]
