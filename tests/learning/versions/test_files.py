import errno

import pytest

from fissura.errors import InputError
from fissura.progress import silent
from fissura.storage import WholeFileStorage
from learning.engine.starter import STARTER_PATH
from learning.scoring.requesting import score_here
from learning.versions.files import intact_bytes, mend_files
from learning.versions.lookup import active_version
from tests.support.factories import make_frames
from tests.support.learning import make_active

WHOLE = STARTER_PATH.read_bytes()


@pytest.fixture
def copies(project, settings):
    name = active_version(project).file
    return settings.MEDIA_ROOT / name, settings.MEDIA_ROOT / "spare" / name


def flip_a_bit(path):
    path.write_bytes(WHOLE[:-1] + bytes([WHOLE[-1] ^ 1]))


@pytest.mark.parametrize("harm", [flip_a_bit, lambda path: path.unlink()])
@pytest.mark.parametrize("which", [0, 1])
def test_either_copy_mends_the_other_and_scoring_goes_on(project, copies, harm, which):
    make_frames(project, 1)
    harm(copies[which])
    assert score_here(project, silent) == {"model": 1, "scored": 1, "unreadable": 0}
    assert [path.read_bytes() == WHOLE for path in copies] == [True, True]


def test_a_damaged_spare_is_never_taken_for_the_model(project, copies):
    copies[0].unlink()
    flip_a_bit(copies[1])
    mend_files()
    with pytest.raises(InputError, match="and so is its spare"):
        intact_bytes(active_version(project))
    assert not copies[0].exists()


def test_the_active_model_is_mended_before_anyone_needs_it(copies):
    flip_a_bit(copies[0])
    mend_files()
    assert copies[0].read_bytes() == WHOLE


def test_an_earlier_version_without_a_spare_gets_one(project, copies):
    make_active(project)
    copies[1].unlink()
    mend_files()
    assert copies[1].read_bytes() == WHOLE


def test_the_spare_serves_while_the_disk_is_too_full_for_mending(project, copies, monkeypatch):
    def refuse(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    flip_a_bit(copies[0])
    monkeypatch.setattr(WholeFileStorage, "_save", refuse)
    assert intact_bytes(active_version(project)) == WHOLE
