import django.core.validators
import django.db.models.deletion
import learning.training.models
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('accounts', '0001_initial'),
        ('annotation', '0001_initial'),
        ('jobs', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Plan',
            fields=[
                ('project', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='accounts.project')),
                ('automatic', models.BooleanField(default=True, verbose_name='Train automatically')),
                ('labels_per_round', models.PositiveIntegerField(default=50, help_text='A round starts when this many training frames have new confirmed labels.', validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(1000000)])),
                ('network', models.CharField(choices=learning.training.models.network_choices, default='fissura', help_text="With a network other than the active model's, training starts from scratch.", max_length=40)),
                ('steps', models.PositiveIntegerField(blank=True, help_text='Leave empty to suit the number of labels. Fewer are quicker, but learn less.', null=True, validators=[django.core.validators.MinValueValidator(10), django.core.validators.MaxValueValidator(1000000)], verbose_name='Training steps')),
                ('last_round_at', models.DateTimeField(editable=False, null=True)),
            ],
        ),
        migrations.CreateModel(
            name='Sweep',
            fields=[
                ('project', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='accounts.project')),
                ('finished', models.BooleanField(default=True)),
                ('done', models.PositiveBigIntegerField(default=0)),
                ('total', models.PositiveBigIntegerField(default=0)),
                ('newest_frame_id', models.PositiveBigIntegerField(default=0)),
                ('framings', models.BigIntegerField(default=0)),
                ('ranked_at', models.DateTimeField(null=True)),
                ('problem', models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name='Unreadable',
            fields=[
                ('frame', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='unreadable', serialize=False, to='annotation.frame')),
                ('reason', models.TextField()),
                ('noted_at', models.DateTimeField(auto_now_add=True)),
                ('project', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='accounts.project')),
            ],
        ),
        migrations.CreateModel(
            name='Version',
            fields=[
                ('scorer_ptr', models.OneToOneField(auto_created=True, on_delete=django.db.models.deletion.CASCADE, parent_link=True, primary_key=True, serialize=False, to='annotation.scorer')),
                ('origin', models.CharField(choices=[('starter', 'Starter'), ('trained', 'Trained'), ('imported', 'Imported')], max_length=10)),
                ('state', models.CharField(choices=[('candidate', 'Waiting'), ('superseded', 'Superseded'), ('approved', 'Approved'), ('rejected', 'Rejected')], default='candidate', max_length=10)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('file', models.CharField(max_length=200)),
                ('sha256', models.CharField(max_length=64)),
                ('network', models.CharField(max_length=40)),
                ('class_names', models.JSONField()),
                ('calibrated', models.BooleanField()),
                ('labelled_frames', models.PositiveIntegerField(default=0)),
                ('job', models.OneToOneField(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='version', to='jobs.job')),
                ('parent', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='learning.version')),
            ],
            bases=('annotation.scorer',),
        ),
        migrations.CreateModel(
            name='Unfamiliar',
            fields=[
                ('survey', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='annotation.survey')),
                ('version', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='learning.version')),
            ],
        ),
        migrations.CreateModel(
            name='Report',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('verdict', models.CharField(choices=[('better', 'Better'), ('worse', 'Worse'), ('same', 'About the same'), ('too_few', 'Too few labels to tell'), ('alone', 'No model to compare with'), ('unusable', 'This model cannot be used')], max_length=10)),
                ('reason', models.TextField()),
                ('blind_frames', models.PositiveIntegerField(default=0)),
                ('f1', models.FloatField(null=True)),
                ('gain', models.FloatField(null=True)),
                ('figures', models.JSONField(default=dict)),
                ('gallery', models.JSONField(default=dict)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('baseline', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='annotation.scorer')),
                ('version', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='reports', to='learning.version')),
            ],
        ),
        migrations.CreateModel(
            name='Decision',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('action', models.CharField(choices=[('approve', 'Approved'), ('reject', 'Rejected'), ('roll_back', 'Rolled back to')], max_length=10)),
                ('comment', models.TextField(blank=True)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('project', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='decisions', to='accounts.project')),
                ('replaced', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='annotation.scorer')),
                ('user', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('report', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='learning.report')),
                ('version', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='decisions', to='learning.version')),
            ],
        ),
        migrations.CreateModel(
            name='Chunk',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('frame_ids', models.JSONField()),
                ('job', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='jobs.job')),
                ('version', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='chunks', to='learning.version')),
            ],
        ),
        migrations.CreateModel(
            name='Audit',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('look', models.PositiveIntegerField()),
                ('level', models.FloatField(default=0)),
                ('recall', models.FloatField()),
                ('threshold', models.FloatField(null=True)),
                ('drawn', models.BinaryField()),
                ('size', models.PositiveIntegerField()),
                ('started_at', models.DateTimeField(auto_now_add=True)),
                ('state', models.CharField(choices=[('open', 'Open'), ('passed', 'Passed'), ('failed', 'Failed')], default='open', max_length=6)),
                ('finished_at', models.DateTimeField(null=True)),
                ('result', models.JSONField(null=True)),
                ('sections', models.JSONField(null=True)),
                ('frame_list', models.CharField(blank=True, max_length=200)),
                ('finished_by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('scorer', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='annotation.scorer')),
                ('started_by', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('survey', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='audits', to='annotation.survey')),
            ],
            options={
                'ordering': ['-look'],
                'constraints': [models.UniqueConstraint(fields=('survey', 'look'), name='one_audit_per_look'), models.UniqueConstraint(condition=models.Q(('state', 'open')), fields=('survey',), name='one_open_audit')],
            },
        ),
        migrations.CreateModel(
            name='Lesson',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('summary', models.BinaryField(null=True)),
                ('revision', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='annotation.revision')),
                ('version', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='lessons', to='learning.version')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('revision', 'version'), name='one_lesson')],
            },
        ),
    ]
