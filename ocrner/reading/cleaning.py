"""Making a grey page image into what Tesseract reads best, whatever its DPI tag claims."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter, ImageOps
from scipy import ndimage

MAX_PIXELS = 150_000_000
MAX_SIDE = 32_000  # Tesseract's coordinates have 16 bits.

PRINT_HEIGHT = 27  # Pixels of a capital or tall letter: 10-point type at 300 DPI.
MAX_ENLARGEMENT = 3
MIN_LETTER_HEIGHT = 5
SAMPLE_SIDE = 3000
SPECK_SIDE = 1 / 6  # Of the print's height: just smaller than a full stop.
# On a clean page the tiny marks are pieces of worn letters, and erasing them does harm.
SPECKS_PER_MARK_OF_A_DIRTY_PAGE = 3


class Marks(NamedTuple):
    """The connected patches of ink: a map of their numbers from 1, and the area of each."""

    numbers: NDArray[np.int32]
    areas: NDArray[np.intp]

    @classmethod
    def of(cls, image: Image.Image, darkest_paper: int) -> "Marks":
        ink = np.asarray(image) < darkest_paper
        numbers, _ = ndimage.label(ink, np.ones((3, 3)))
        return cls(numbers, np.bincount(numbers[ink])[1:])


def clean(image: Image.Image) -> Image.Image:
    """The page as dark print of a standard height on light paper, free of speckle."""
    sample = _middle(image)
    darkest_paper = _darkest_paper(sample)
    if _is_negative(sample, darkest_paper):
        image, sample = ImageOps.invert(image), ImageOps.invert(sample)
        darkest_paper = 256 - darkest_paper
    marks = Marks.of(sample, darkest_paper)
    height = _print_height(marks)
    speck_area = (height * SPECK_SIDE) ** 2
    specks = marks.areas < speck_area
    if specks.sum() > SPECKS_PER_MARK_OF_A_DIRTY_PAGE * (~specks).sum():
        image = _without_specks(image, darkest_paper, speck_area)
    scale = min(PRINT_HEIGHT / height, MAX_ENLARGEMENT, largest_scale(*image.size))
    size = (math.ceil(image.width * scale), math.ceil(image.height * scale))
    # A slight blur rejoins the hairlines that worn type and black-and-white scanning break.
    return image.resize(size, Image.Resampling.LANCZOS).filter(ImageFilter.GaussianBlur(0.8))


def largest_scale(width: float, height: float) -> float:
    """The most that a page of this size can be magnified within the limits."""
    return min(math.sqrt(MAX_PIXELS / (width * height)), MAX_SIDE / max(width, height))


def _middle(image: Image.Image) -> Image.Image:
    """Enough of the page to judge it by, without the scanner's dark borders."""
    x, y = (max(side // 20, (side - SAMPLE_SIDE) // 2) for side in image.size)
    return image.crop((x, y, image.width - x, image.height - y))


def _darkest_paper(image: Image.Image) -> int:
    """The grey level that best parts ink from paper, by Otsu's method."""
    counts = np.array(image.histogram(), dtype=float)
    darker, their_sum = counts.cumsum(), (counts * np.arange(256)).cumsum()
    between = (their_sum[-1] * darker - their_sum * darker[-1]) ** 2
    return int(np.argmax(between / np.maximum(darker * (darker[-1] - darker), 1))) + 1


def _is_negative(image: Image.Image, darkest_paper: int) -> bool:
    """Whether the page is mostly dark and its letters light, as on microfilm."""
    if sum(image.histogram()[:darkest_paper]) < image.width * image.height / 2:
        return False
    dark = Marks.of(image, darkest_paper)
    light = Marks.of(ImageOps.invert(image), 256 - darkest_paper)
    return len(_letter_heights(light)) > len(_letter_heights(dark))


def _letter_heights(marks: Marks) -> list[int]:
    """The heights of the marks that are shaped like letters, unlike specks, rules and pictures."""
    sizes = ((y.stop - y.start, x.stop - x.start) for y, x in ndimage.find_objects(marks.numbers))
    return [h for h, w in sizes if h >= MIN_LETTER_HEIGHT and h / 8 < w < h * 3]


def _print_height(marks: Marks) -> float:
    heights = _letter_heights(marks)
    if not heights:
        return PRINT_HEIGHT
    # Weighting by height discounts the fragments of broken letters.
    return float(np.quantile(heights, 0.75, weights=heights, method="inverted_cdf"))


def _without_specks(image: Image.Image, darkest_paper: int, speck_area: float) -> Image.Image:
    marks = Marks.of(image, darkest_paper)
    is_speck = np.concatenate([[False], marks.areas < speck_area])
    pixels = np.array(image)
    paper = np.quantile(pixels, 0.9)
    # A speck's grey rim goes with it.
    pixels[ndimage.binary_dilation(is_speck[marks.numbers])] = paper
    return Image.fromarray(pixels)
