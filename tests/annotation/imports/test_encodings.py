import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotation.formats.text import CODE_PAGES, to_text
from fissura.errors import InputError
from tests.annotation.imports.folders import covered, jpeg, photos, problems, run, write

ROADS = {
    "windows-1252": "Hauptstraße São João",
    "windows-1250": "Łódź Přerov",
    "windows-1251": "Шоссе Энтузиастов",
    "cp932": "国道246号",
}


@given(st.text(st.characters(codec="utf-8", exclude_characters="\ufeff")), st.data())
def test_unicode_is_never_taken_for_a_code_page(text, data):
    stored = text.encode(data.draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16"])))
    assert to_text(stored, data.draw(st.sampled_from(["", *CODE_PAGES]))) == text


@pytest.mark.parametrize(("encoding", "road"), ROADS.items())
@pytest.mark.parametrize("name", ["manifest.csv", "list.csv"])
def test_a_code_page_is_asked_for_and_never_guessed(project, tmp_path, encoding, road, name):
    table = f"file;road\r\n0.jpg;{road}\r\n".encode(encoding)
    folder = write(tmp_path / "May", photos(1) | {name: table})
    with pytest.raises(InputError, match=f"{name}: “0.jpg;.*\ufffd.*” is not UTF-8.*--encoding"):
        run(project, folder)
    assert run(project, folder, encoding=encoding)["roads"] == [road]
    assert project.roads.get().name == road


def test_the_code_page_holds_for_label_files_but_not_for_paperwork(project, tmp_path):
    files = {"0.txt": "0 .5 .5 .2 .2", "classes.txt": "výtluk č. 1".encode("cp1250")}
    folder = write(tmp_path / "May", photos(1) | files | {"README.txt": "©".encode("cp1250")})
    assert set(problems(run(project, folder), "rejected")) == {"0.txt", "classes.txt"}
    assert run(project, folder, encoding="windows-1250")["problems"] == []
    assert covered(project, "0.jpg") == {"výtluk č. 1"}


def zipped(path, name):
    """With a name whose encoding the archive does not state, as Windows and macOS write it."""
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("x" * len(name), jpeg())
    path.write_bytes(path.read_bytes().replace(b"x" * len(name), name))
    return path


def test_names_in_an_archive(project, tmp_path):
    from_windows = zipped(tmp_path / "a.zip", "Přerov/0.jpg".encode("cp852"))
    with pytest.raises(InputError, match="the file name “P\ufffderov"):
        run(project, from_windows)
    run(project, from_windows, encoding="windows-1250")
    run(project, zipped(tmp_path / "b.zip", "Přerov/0.jpg".encode()))
    assert [frame.path for frame in project.frames.all()] == ["Přerov/0.jpg"] * 2
