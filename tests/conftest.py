import os
import shutil

import pytest
from hypothesis import settings
from PIL import Image, ImageDraw, ImageFont

settings.register_profile("quick", max_examples=50, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def typeset():
    """Makes a grey page image of some text, in the typeface that comes with Pillow."""

    def typeset(text, size=36):
        font = ImageFont.load_default(size)
        lines = text.split("\n")
        width = round(max(map(font.getlength, lines))) + 4 * size
        page = Image.new("L", (width, round(size * (1.5 * len(lines) + 4))), "white")
        for number, line in enumerate(lines):
            ImageDraw.Draw(page).text((2 * size, size * (2 + 1.5 * number)), line, font=font)
        return page

    return typeset


@pytest.fixture
def write(tmp_path):
    """Writes text, bytes or an image to a path under the test's folder."""

    def write(name, content, **image_options):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Image.Image):
            content.save(path, **image_options)
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def break_tesseract(write, monkeypatch):
    """Puts a Tesseract on PATH that runs a shell command first, whenever it is given a page."""

    def break_tesseract(command):
        is_page = '[ -f "$1" ] && [ "$(wc -c < "$1")" -gt 5000 ]'
        real = shutil.which("tesseract")
        script = f'#!/bin/sh\nif {is_page}; then {command}; fi\nexec "{real}" "$@"\n'
        fake = write("bin/tesseract", script)
        fake.chmod(0o755)
        monkeypatch.setenv("PATH", str(fake.parent), prepend=os.pathsep)
        return fake

    return break_tesseract
