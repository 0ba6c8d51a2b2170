import errno
import os
from io import BytesIO

import pytest
from pypdf import PdfWriter
from pypdf.annotations import Text
from reportlab.pdfgen.canvas import Canvas

from bombctl.core.errors import BadInput, Failed
from bombctl.printing import PAPERS
from bombctl.printing.booklet import make_pdf, save

GOOD = make_pdf(PAPERS["a4"], ["die"])


@pytest.fixture
def good(tmp_path):
    path = tmp_path / "deck.pdf"
    path.write_bytes(GOOD)
    return path


def test_a_file_is_replaced_and_keeps_its_mode(good):
    good.chmod(0o640)
    save(good, b"new")
    assert (good.read_bytes(), good.stat().st_mode & 0o777) == (b"new", 0o640)
    assert list(good.parent.iterdir()) == [good]


def another_programs_pdf():
    canvas = Canvas(None)
    canvas.drawString(99, 99, "Notes on bombctl")
    return canvas.getpdfdata()


def with_a_note(incremental):
    writer, file = PdfWriter(BytesIO(GOOD), incremental=incremental), BytesIO()
    writer.add_annotation(0, Text(rect=(9, 9, 99, 99), text="Our house rules"))
    writer.write(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "content",
    [b"My notes\n", b"\n", another_programs_pdf(), with_a_note(True), with_a_note(False)],
    ids=["text", "a blank line", "another PDF", "ours with a note added", "ours saved again"],
)
def test_a_file_that_would_be_missed_is_refused_in_one_line_and_kept(good, content):
    good.write_bytes(content)
    link = good.with_name("link.pdf")
    link.symlink_to(good)
    for path in (good, link):
        with pytest.raises(BadInput, match=r"\A.*Choose another name.*\Z"):
            save(path, b"new")
    assert good.read_bytes() == content
    assert sorted(good.parent.iterdir()) == [good, link]


def test_an_empty_file_is_filled(good):
    good.write_bytes(b"")
    save(good, b"new")
    assert good.read_bytes() == b"new"


def test_a_full_disk_leaves_the_good_file_and_nothing_else(good, mocker):
    mocker.patch("os.fsync", side_effect=OSError(errno.ENOSPC, "No space left on device"))
    with pytest.raises(Failed, match="Free some space"):
        save(good, b"new")
    assert good.read_bytes() == GOOD
    assert list(good.parent.iterdir()) == [good]


def test_a_read_only_file_is_left_alone(good, mocker):
    # Root may write to anything, so the mode alone would not do.
    mocker.patch("os.access", return_value=False)
    with pytest.raises(Failed, match="Permission denied"):
        save(good, b"new")
    assert good.read_bytes() == GOOD


def test_a_link_stays_a_link(good):
    link = good.with_name("link.pdf")
    link.symlink_to(good)
    save(link, b"new")
    assert link.is_symlink()
    assert good.read_bytes() == b"new"


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        save(pipe, b"new")
        assert reader.read() == b"new"
    assert pipe.is_fifo()


@pytest.mark.parametrize(
    ("name", "fix"),
    [
        ("missing/deck.pdf", "Make its folder first"),
        ("missing\n/deck.pdf", "Make its folder first"),
        (".", "Add a file name"),
        ("deck.pdf/deck.pdf", "Choose a place"),
        ("x" * 300, "File name too long"),
    ],
    ids=["no folder", "newline", "a folder", "under a file", "too long"],
)
def test_a_bad_path_gets_one_line_with_the_fix(good, name, fix):
    with pytest.raises(Failed, match=fix) as failure:
        save(good.parent / name, b"new")
    assert "\n" not in str(failure.value)
    assert list(good.parent.iterdir()) == [good]
