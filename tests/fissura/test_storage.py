import errno
from io import BytesIO

import pytest
from django.core.files.storage import default_storage

from fissura.storage import stored_names


class BreaksOff(BytesIO):
    def read(self, size=-1):
        if self.tell():
            assert not default_storage.exists("frames/a.jpg")
            assert list(stored_names()) == []
            raise OSError(errno.ENOSPC, "No space left on device")
        return super().read(10)


def test_half_a_file_never_has_the_files_name(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    with pytest.raises(OSError, match="No space"):
        default_storage.save("frames/a.jpg", BreaksOff(bytes(100)))
    assert list((tmp_path / "frames").iterdir()) == []
    assert default_storage.save("frames/a.jpg", BytesIO(b"whole")) == "frames/a.jpg"
    assert list(stored_names()) == ["frames/a.jpg"]
