import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("account", "0009_emailaddress_unique_primary_email"),
        ("accounts", "0006_presence"),
    ]

    operations = [
        # Without the constraint, a mail could outlast its address.
        migrations.RunSQL(
            "DELETE FROM accounts_mail WHERE address_id NOT IN (SELECT id FROM account_emailaddress)"
        ),
        migrations.AlterField(
            model_name="mail",
            name="address",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="mails", to="account.emailaddress"
            ),
        ),
        migrations.AlterField(
            model_name="user",
            name="auto_roll",
            field=models.BooleanField(default=False, verbose_name="Auto-roll"),
        ),
        migrations.AlterField(
            model_name="user",
            name="avatar",
            field=models.CharField(
                blank=True,
                choices=[
                    ("cat", "Cat"),
                    ("fox", "Fox"),
                    ("panda", "Panda"),
                    ("frog", "Frog"),
                    ("tiger", "Tiger"),
                    ("rabbit", "Rabbit"),
                    ("elephant", "Elephant"),
                    ("lion", "Lion"),
                    ("penguin", "Penguin"),
                    ("dog", "Dog"),
                    ("owl", "Owl"),
                    ("monkey", "Monkey"),
                ],
                default="",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="user",
            name="device_avatars",
            field=models.CharField(blank=True, default="", max_length=50),
        ),
        migrations.AlterField(
            model_name="user",
            name="is_bot",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="user",
            name="language",
            field=models.CharField(blank=True, default="", max_length=10),
        ),
        migrations.AlterField(
            model_name="user",
            name="nickname",
            field=models.CharField(blank=True, default="", max_length=20),
        ),
    ]
