import django.core.validators
import django.db.models.deletion
import django.db.models.functions.text
import django.utils.timezone
import uuid
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('accounts', '0001_initial'),
        ('jobs', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Survey',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=200)),
                ('date', models.DateField()),
                ('synthetic', models.BooleanField(default=False)),
                ('view', models.CharField(blank=True, choices=[('top_down', 'Top-down'), ('forward', 'Forward')], max_length=10)),
                ('mm_per_pixel', models.FloatField(blank=True, null=True)),
                ('lane_left', models.FloatField(blank=True, null=True)),
                ('lane_right', models.FloatField(blank=True, null=True)),
                ('roi', models.JSONField(blank=True, null=True)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('cleared_through', models.BigIntegerField(editable=False, null=True)),
                ('project', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='surveys', to='accounts.project')),
            ],
        ),
        migrations.CreateModel(
            name='Revision',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.UUIDField(default=uuid.uuid4, unique=True)),
                ('shapes', models.JSONField(default=list)),
                ('class_ids', models.JSONField()),
                ('region', models.JSONField(null=True)),
                ('blind', models.BooleanField()),
                ('suggestions_shown', models.PositiveIntegerField(default=0)),
                ('seconds', models.FloatField(default=0)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('status', models.CharField(choices=[('confirmed', 'Confirmed'), ('pending', 'In review'), ('conflict', 'In conflict'), ('superseded', 'Superseded'), ('set_aside', 'Set aside'), ('returned', 'Sent back'), ('withdrawn', 'Withdrawn')], max_length=10)),
                ('confirmed_at', models.DateTimeField(null=True)),
                ('concern', models.CharField(choices=[('question', 'Question'), ('conflict', 'Two answers'), ('second_opinion', 'Second opinion'), ('change', 'Change'), ('policy', 'New label'), ('spot_check', 'Spot check')], db_default='', default='', max_length=14)),
                ('question', models.TextField(db_default='', default='')),
                ('withdrawn_from', models.CharField(choices=[('confirmed', 'Confirmed'), ('pending', 'In review'), ('conflict', 'In conflict'), ('superseded', 'Superseded'), ('set_aside', 'Set aside'), ('returned', 'Sent back'), ('withdrawn', 'Withdrawn')], db_default='', default='', max_length=10)),
            ],
        ),
        migrations.CreateModel(
            name='Frame',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('path', models.CharField(max_length=1000)),
                ('file', models.CharField(max_length=2000)),
                ('sha256', models.CharField(db_index=True, max_length=64)),
                ('width', models.PositiveIntegerField()),
                ('height', models.PositiveIntegerField()),
                ('orientation', models.PositiveSmallIntegerField(default=1)),
                ('position', models.FloatField()),
                ('station_m', models.FloatField(null=True)),
                ('lane', models.CharField(blank=True, max_length=40)),
                ('latitude', models.FloatField(null=True)),
                ('longitude', models.FloatField(null=True)),
                ('taken_at', models.DateTimeField(null=True)),
                ('role', models.CharField(choices=[('train', 'Train'), ('calibrate', 'Calibrate'), ('test', 'Test'), ('gap', 'Gap')], default='train', max_length=10)),
                ('blind', models.BooleanField(default=False)),
                ('state', models.CharField(choices=[('unlabelled', 'Unlabelled'), ('in_review', 'In review'), ('confirmed', 'Confirmed')], default='unlabelled', max_length=10)),
                ('project', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='frames', to='accounts.project')),
                ('survey', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='frames', to='annotation.survey')),
            ],
        ),
        migrations.CreateModel(
            name='ImportBatch',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(default='', max_length=200)),
                ('options', models.JSONField(default=dict)),
                ('summary', models.JSONField(null=True)),
                ('state', models.CharField(choices=[('draft', 'Draft'), ('started', 'Started'), ('done', 'Done'), ('undone', 'Undone')], default='draft', max_length=10)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('created_by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('job', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='jobs.job')),
                ('project', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='imports', to='accounts.project')),
                ('survey', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='imports', to='annotation.survey')),
            ],
        ),
        migrations.CreateModel(
            name='ReviewPolicy',
            fields=[
                ('project', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='accounts.project')),
                ('confirm', models.CharField(choices=[('on_submit', 'When it is submitted, with spot checks'), ('after_review', "Only after an expert's review")], default='on_submit', max_length=12)),
                ('spot_check_percent', models.PositiveSmallIntegerField(default=5, validators=[django.core.validators.MaxValueValidator(100)])),
                ('second_opinion_percent', models.PositiveSmallIntegerField(default=0, validators=[django.core.validators.MaxValueValidator(100)])),
                ('minutes_a_day', models.PositiveSmallIntegerField(default=30, validators=[django.core.validators.MinValueValidator(5), django.core.validators.MaxValueValidator(480)])),
            ],
        ),
        migrations.CreateModel(
            name='Assignment',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('purpose', models.CharField(choices=[('teach', 'Teach'), ('inspect', 'Inspect'), ('grid', 'Grid'), ('blind', 'Blind'), ('audit', 'Audit'), ('review', 'Review'), ('rework', 'Sent back'), ('second_opinion', 'Second opinion')], max_length=15)),
                ('reason', models.TextField()),
                ('outcome', models.CharField(choices=[('open', 'Open'), ('done', 'Done'), ('skipped', 'Skipped'), ('released', 'Released')], default='open', max_length=10)),
                ('skip_reason', models.CharField(blank=True, max_length=300)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('leased_until', models.DateTimeField()),
                ('user', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='assignments', to=settings.AUTH_USER_MODEL)),
                ('frame', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='assignments', to='annotation.frame')),
            ],
        ),
        migrations.CreateModel(
            name='Basis',
            fields=[
                ('survey', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='basis', serialize=False, to='annotation.survey')),
                ('version', models.PositiveIntegerField(default=1)),
                ('settings', models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name='Doubt',
            fields=[
                ('revision', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, serialize=False, to='annotation.revision')),
                ('strength', models.FloatField()),
                ('sees_more', models.BooleanField()),
            ],
        ),
        migrations.AddField(
            model_name='revision',
            name='assignment',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='revisions', to='annotation.assignment'),
        ),
        migrations.AddField(
            model_name='revision',
            name='author',
            field=models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='revisions', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='revision',
            name='parent',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='annotation.revision'),
        ),
        migrations.AddField(
            model_name='revision',
            name='project',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='revisions', to='accounts.project'),
        ),
        migrations.CreateModel(
            name='Comparison',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('agreement', models.FloatField()),
                ('first_author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('project', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='comparisons', to='accounts.project')),
                ('second_author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('first', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='annotation.revision')),
                ('second', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='comparison', to='annotation.revision')),
            ],
        ),
        migrations.CreateModel(
            name='Export',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=300)),
                ('options', models.JSONField()),
                ('summary', models.JSONField(null=True)),
                ('file', models.FileField(blank=True, max_length=200, upload_to='')),
                ('size', models.PositiveBigIntegerField(default=0)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('job', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='jobs.job')),
                ('project', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='exports', to='accounts.project')),
            ],
        ),
        migrations.CreateModel(
            name='Measure',
            fields=[
                ('frame', models.OneToOneField(db_constraint=False, on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='measure', serialize=False, to='annotation.frame')),
                ('stamp', models.CharField(max_length=16)),
                ('intact', models.BooleanField()),
                ('damaged', models.BooleanField()),
                ('found', models.TextField()),
                ('figures', models.BinaryField()),
                ('profile', models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name='ModelSeen',
            fields=[
                ('frame', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='annotation.frame')),
            ],
        ),
        migrations.CreateModel(
            name='PoolEntry',
            fields=[
                ('frame', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='pool_entry', serialize=False, to='annotation.frame')),
                ('reserved', models.CharField(blank=True, choices=[('teach', 'Teach'), ('inspect', 'Inspect'), ('grid', 'Grid'), ('blind', 'Blind'), ('audit', 'Audit'), ('review', 'Review'), ('rework', 'Sent back'), ('second_opinion', 'Second opinion')], max_length=15)),
                ('trains', models.BooleanField()),
                ('teach', models.FloatField()),
                ('inspect', models.FloatField()),
                ('crew', models.TextField(blank=True, db_default='', default='')),
                ('raised', models.BooleanField(db_default=False, default=False)),
                ('kept_until', models.DateTimeField(null=True)),
                ('trouble', models.CharField(blank=True, choices=[('skipped', 'Skipped'), ('left_out', 'Left Out')], db_default='', default='', max_length=8)),
            ],
        ),
        migrations.CreateModel(
            name='Prediction',
            fields=[
                ('frame', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='prediction', serialize=False, to='annotation.frame')),
                ('distress', models.FloatField()),
                ('uncertainty', models.FloatField()),
                ('found_class_ids', models.JSONField(default=list)),
                ('embedding', models.BinaryField(default=b'')),
                ('framing', models.BigIntegerField(db_default=0)),
                ('map_file', models.CharField(max_length=200)),
                ('map_offset', models.PositiveIntegerField()),
                ('map_length', models.PositiveIntegerField()),
            ],
        ),
        migrations.AddField(
            model_name='revision',
            name='frame',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='revisions', to='annotation.frame'),
        ),
        migrations.CreateModel(
            name='Draft',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('parent_key', models.UUIDField(null=True)),
                ('shapes', models.JSONField()),
                ('assignment', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='annotation.assignment')),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='drafts', to=settings.AUTH_USER_MODEL)),
                ('frame', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='drafts', to='annotation.frame')),
            ],
        ),
        migrations.CreateModel(
            name='GradingProfile',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('length_m', models.PositiveIntegerField(default=100)),
                ('limits', models.JSONField(default=dict)),
                ('project', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='grading_profile', to='accounts.project')),
            ],
        ),
        migrations.AddField(
            model_name='revision',
            name='batch',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='revisions', to='annotation.importbatch'),
        ),
        migrations.AddField(
            model_name='frame',
            name='batch',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='frames', to='annotation.importbatch'),
        ),
        migrations.CreateModel(
            name='LabelClass',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=100)),
                ('colour', models.CharField(max_length=7, validators=[django.core.validators.RegexValidator('\\A#[0-9a-fA-F]{6}\\Z', 'Write it as #rrggbb.')])),
                ('is_distress', models.BooleanField(default=True)),
                ('grid_feature', models.CharField(blank=True, choices=[('RISS', 'RISS: cracks'), ('EFLI', 'EFLI: inlaid patches'), ('AFLI', 'AFLI: applied patches'), ('AUS', 'AUS: break-outs'), ('BIN', 'BIN: bleeding'), ('ONA', 'ONA: open seams')], max_length=4)),
                ('guidance', models.TextField(blank=True, max_length=2000)),
                ('archived', models.BooleanField(default=False)),
                ('parent', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='annotation.labelclass')),
                ('project', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='classes', to='accounts.project')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='ClassExample',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('file', models.FileField(max_length=200, upload_to='')),
                ('caption', models.CharField(blank=True, max_length=200)),
                ('label_class', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='examples', to='annotation.labelclass')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Review',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('verdict', models.CharField(choices=[('confirmed', 'Confirmed'), ('corrected', 'Corrected'), ('set_aside', 'Set aside'), ('sent_back', 'Sent back')], max_length=10)),
                ('comment', models.TextField(blank=True)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('project', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='reviews', to='accounts.project')),
                ('reviewer', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('revision', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='reviews', to='annotation.revision')),
                ('sampled_from', models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Road',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=200)),
                ('name', models.CharField(max_length=200)),
                ('project', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='roads', to='accounts.project')),
            ],
        ),
        migrations.CreateModel(
            name='Scorer',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('class_ids', models.JSONField()),
                ('thresholds', models.JSONField()),
                ('distress_threshold', models.FloatField()),
                ('is_active', models.BooleanField(default=False)),
                ('project', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='scorers', to='accounts.project')),
            ],
        ),
        migrations.AddField(
            model_name='revision',
            name='scorer',
            field=models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='annotation.scorer'),
        ),
        migrations.AddField(
            model_name='assignment',
            name='scorer',
            field=models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='annotation.scorer'),
        ),
        migrations.CreateModel(
            name='Section',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=200)),
                ('name', models.CharField(max_length=200)),
                ('direction', models.CharField(blank=True, max_length=40)),
                ('start_m', models.FloatField(blank=True, null=True)),
                ('end_m', models.FloatField(blank=True, null=True)),
                ('line', models.JSONField(blank=True, null=True)),
                ('project', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='sections', to='accounts.project')),
                ('road', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='sections', to='annotation.road')),
            ],
        ),
        migrations.AddField(
            model_name='frame',
            name='section',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='frames', to='annotation.section'),
        ),
        migrations.CreateModel(
            name='Change',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('part', models.BigIntegerField()),
                ('rescored', models.BooleanField()),
                ('project', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='accounts.project')),
                ('survey', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='annotation.survey')),
                ('section', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='annotation.section')),
            ],
        ),
        migrations.CreateModel(
            name='Steering',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('mode', models.CharField(choices=[('normal', 'Normal'), ('raised', 'Raised'), ('paused', 'Paused')], default='normal', max_length=10)),
                ('crew', models.TextField(blank=True, default='')),
                ('assignees', models.ManyToManyField(blank=True, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('section', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='steering', to='annotation.section')),
            ],
        ),
        migrations.CreateModel(
            name='Stretch',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('start', models.FloatField()),
                ('end', models.FloatField()),
                ('by_station', models.BooleanField(db_default=True, default=True)),
                ('role', models.CharField(choices=[('train', 'Train'), ('calibrate', 'Calibrate'), ('test', 'Test'), ('gap', 'Gap')], max_length=10)),
                ('section', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='stretches', to='annotation.section')),
            ],
        ),
        migrations.AddField(
            model_name='frame',
            name='stretch',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='frames', to='annotation.stretch'),
        ),
        migrations.CreateModel(
            name='Tally',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('part', models.BigIntegerField()),
                ('lane', models.CharField(max_length=40)),
                ('from_m', models.FloatField(null=True)),
                ('to_m', models.FloatField(null=True)),
                ('figures', models.BinaryField()),
                ('track', models.TextField()),
                ('cells', models.BinaryField()),
                ('project', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='accounts.project')),
                ('section', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='annotation.section')),
                ('survey', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='annotation.survey')),
            ],
        ),
        migrations.CreateModel(
            name='UploadPiece',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('path', models.CharField(max_length=1000)),
                ('file_size', models.PositiveBigIntegerField()),
                ('offset', models.PositiveBigIntegerField()),
                ('size', models.PositiveIntegerField()),
                ('stored', models.CharField(max_length=200)),
                ('batch', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='pieces', to='annotation.importbatch')),
            ],
        ),
        migrations.AddConstraint(
            model_name='survey',
            constraint=models.UniqueConstraint(fields=('project', 'name'), name='one_survey_per_name'),
        ),
        migrations.AddField(
            model_name='doubt',
            name='project',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='accounts.project'),
        ),
        migrations.AddField(
            model_name='doubt',
            name='scorer',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='annotation.scorer'),
        ),
        migrations.AddField(
            model_name='poolentry',
            name='kept_for',
            field=models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='poolentry',
            name='project',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='accounts.project'),
        ),
        migrations.AddField(
            model_name='poolentry',
            name='scorer',
            field=models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='annotation.scorer'),
        ),
        migrations.AddField(
            model_name='poolentry',
            name='section',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='annotation.section'),
        ),
        migrations.AddField(
            model_name='poolentry',
            name='survey',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='annotation.survey'),
        ),
        migrations.AddField(
            model_name='prediction',
            name='scorer',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='predictions', to='annotation.scorer'),
        ),
        migrations.AddConstraint(
            model_name='draft',
            constraint=models.UniqueConstraint(fields=('frame', 'user'), name='one_draft_each'),
        ),
        migrations.AddConstraint(
            model_name='labelclass',
            constraint=models.UniqueConstraint(models.F('project'), django.db.models.functions.text.Lower('name'), name='one_class_per_name'),
        ),
        migrations.AddIndex(
            model_name='review',
            index=models.Index(fields=['project', 'reviewer', 'created_at'], name='reviews_by_day'),
        ),
        migrations.AddIndex(
            model_name='review',
            index=models.Index(fields=['project', 'sampled_from', 'verdict'], name='reviews_by_author'),
        ),
        migrations.AddConstraint(
            model_name='road',
            constraint=models.UniqueConstraint(fields=('project', 'key'), name='one_road_per_key'),
        ),
        migrations.AddConstraint(
            model_name='scorer',
            constraint=models.UniqueConstraint(fields=('project', 'number'), name='one_scorer_per_number'),
        ),
        migrations.AddConstraint(
            model_name='scorer',
            constraint=models.UniqueConstraint(condition=models.Q(('is_active', True)), fields=('project',), name='one_active_model'),
        ),
        migrations.AddIndex(
            model_name='revision',
            index=models.Index(fields=['project', 'status', 'confirmed_at', 'frame', 'blind'], name='revisions_by_status'),
        ),
        migrations.AddIndex(
            model_name='revision',
            index=models.Index(fields=['project', 'concern', 'status', 'id'], name='revisions_to_review'),
        ),
        migrations.AddIndex(
            model_name='revision',
            index=models.Index(fields=['author', 'project', 'batch', 'id', 'status', 'frame'], name='revisions_by_author'),
        ),
        migrations.AddIndex(
            model_name='assignment',
            index=models.Index(fields=['outcome', 'leased_until'], name='leases'),
        ),
        migrations.AddIndex(
            model_name='assignment',
            index=models.Index(fields=['user', '-id'], name='assignments_by_user'),
        ),
        migrations.AddIndex(
            model_name='assignment',
            index=models.Index(condition=models.Q(('outcome', 'open')), fields=['user', 'outcome'], name='held_by_user'),
        ),
        migrations.AddConstraint(
            model_name='assignment',
            constraint=models.UniqueConstraint(condition=models.Q(('outcome', 'open')), fields=('frame',), name='one_holder_per_frame'),
        ),
        migrations.AddConstraint(
            model_name='section',
            constraint=models.UniqueConstraint(fields=('road', 'key', 'direction'), name='one_section_per_key'),
        ),
        migrations.AddIndex(
            model_name='change',
            index=models.Index(fields=['section'], name='changes_by_section'),
        ),
        migrations.AddIndex(
            model_name='change',
            index=models.Index(fields=['project', 'rescored', 'id'], name='changes_in_order'),
        ),
        migrations.AddIndex(
            model_name='frame',
            index=models.Index(fields=['section', 'survey', 'position'], name='frames_along_the_road'),
        ),
        migrations.AddIndex(
            model_name='frame',
            index=models.Index(fields=['project', 'state', 'id'], name='frames_by_state'),
        ),
        migrations.AddIndex(
            model_name='frame',
            index=models.Index(condition=models.Q(('blind', True)), fields=['project', 'state'], name='blind_sample'),
        ),
        migrations.AddConstraint(
            model_name='frame',
            constraint=models.UniqueConstraint(fields=('survey', 'path'), name='one_frame_per_path'),
        ),
        migrations.AddConstraint(
            model_name='tally',
            constraint=models.UniqueConstraint(fields=('section', 'survey', 'part', 'lane'), name='one_tally_per_lane'),
        ),
        migrations.AddConstraint(
            model_name='uploadpiece',
            constraint=models.UniqueConstraint(fields=('batch', 'path', 'offset'), name='one_piece_per_offset'),
        ),
        migrations.AddIndex(
            model_name='doubt',
            index=models.Index(fields=['scorer', '-strength'], name='strongest_doubts'),
        ),
        migrations.AddIndex(
            model_name='poolentry',
            index=models.Index(fields=['project', 'reserved', 'crew', '-raised', '-trains', '-teach'], name='teach_order'),
        ),
        migrations.AddIndex(
            model_name='poolentry',
            index=models.Index(fields=['survey', 'reserved', '-inspect'], name='inspect_order'),
        ),
        migrations.AddIndex(
            model_name='poolentry',
            index=models.Index(fields=['section'], name='pool_by_section'),
        ),
        migrations.AddIndex(
            model_name='poolentry',
            index=models.Index(condition=models.Q(('trouble', 'skipped')), fields=['project', 'trouble', 'frame'], name='skipped_by_everyone'),
        ),
    ]
