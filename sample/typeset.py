"""Typesets the two sample books, whose people and places are all invented.

Run `python sample/typeset.py`. It needs the C059 typeface (Debian: fonts-urw-base35).
"""

from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

BOOKS = Path(__file__).parent / "books"
WIDTH, HEIGHT, MARGIN = 1500, 1700, 170
LEADING, INDENT, SPACE = 54, 60, 16
BODY = ImageFont.truetype("C059-Roman.otf", 40)
HEADING = ImageFont.truetype("C059-Bold.otf", 44)
RUNNING_HEAD = ImageFont.truetype("C059-Italic.otf", 36)

# A paragraph a line. One that starts with # is a heading, and one with > a child in a list.
GENEALOGY = [
    [
        "# FIRST GENERATION.",
        "1. NATHANIEL ASHCOMBE, the first of the name in this country, was born in England, "
        "12 March, 1721, and settled at Wendlebury about 1745. He married, 9 June, 1748, "
        "Abigail Thurlow, daughter of Deacon Samuel Thurlow. He built the first mill on the "
        "river, and died 3 October, 1799. She died 17 January, 1804.",
        "Children, all born at Wendlebury:",
        "> 2. William, born 4 May, 1750; married Hannah Pellew.",
        "> 3. Abigail, born 22 August, 1752; married Jonathan Marlow.",
        "> 4. Samuel, born 1 February, 1755; died young.",
        "> 5. Ebenezer, born 30 July, 1758; married Lydia Garland.",
        "The old house stood until 1841, when it was taken down by Mr. Henry Stanhope, who "
        "found in the chimney a letter from the Rev. Timothy Alcott.",
    ],
    [
        "# SECOND GENERATION.",
        "2. Capt. WILLIAM ASHCOMBE, son of Nathaniel Ashcombe and Abigail Thurlow, was born "
        "4 May, 1750. He married, 15 November, 1774, Hannah Pellew, daughter of Joseph Pellew. "
        "He served under Col. Richard Fenwick, and died 8 April, 1831.",
        "Children:",
        "> 6. William, born 19 September, 1776; married Sarah Whitlock.",
        "> 7. Hannah, born 2 March, 1779; married Dr. Elias Brandreth.",
        "> 8. Joseph, born 11 December, 1782; died 1803.",
        "5. EBENEZER ASHCOMBE, son of Nathaniel Ashcombe and Abigail Thurlow, was born "
        "30 July, 1758. He married Lydia Garland, and died 21 June, 1840.",
        "Children:",
        "> 9. Lydia, born 5 January, 1785; married Peter Lathrop.",
        "> 10. Nathaniel, born 27 October, 1788; removed to Ohio.",
    ],
    [
        "# THIRD GENERATION.",
        "6. WILLIAM ASHCOMBE, son of Capt. William Ashcombe and Hannah Pellew, was born "
        "19 September, 1776. He married, 6 May, 1802, Sarah Whitlock, daughter of Thomas "
        "Whitlock. He kept the mill for forty years, and died 14 February, 1852.",
        "Children:",
        "> 11. Thomas, born 10 April, 1803; married Mary Ann Corliss.",
        "> 12. Eliza, born 25 June, 1806; died unmarried.",
        "> 13. George, born 18 August, 1810; married Harriet Lathrop.",
    ],
]
HISTORY = [
    [
        "# THE EARLY SETTLERS.",
        "The first town meeting was held at the house of Deacon Samuel Thurlow, and the Rev. "
        "Timothy Alcott opened it with prayer. Joseph Pellew was chosen clerk, and Moses "
        "Kendrick constable.",
        "Nathaniel Ashcombe, who was born in England in 1721, built the mill at the falls. He "
        "married Abigail Thurlow in 1748, and died in 1799.",
        "Capt. William Ashcombe, son of Nathaniel Ashcombe, was born in 1750. He married Hannah "
        "Pellew in 1774, and in the next spring marched with thirty men to join the regiment of "
        "Col. Richard Fenwick. He died in 1831.",
    ],
    [
        "# MILLERS AND PHYSICIANS.",
        "Wm. Ashcombe, the miller, was born in 1776, and married Sarah Whitlock in 1802. At his "
        "death, in 1852, the mill was sold to Henry Stanhope.",
        "Dr. Elias Brandreth was the first physician of the town. He was born in 1772, married "
        "Hannah Ashcombe, and died in 1849. He was followed by Dr. Oliver Maynard.",
        "The first school was kept by Miss Patience Kendrick, in a room lent by Peter Lathrop.",
    ],
]


def typeset(title: str, number: int, paragraphs: list[str]) -> Image.Image:
    page = Image.new("L", (WIDTH, HEIGHT), "white")
    draw = ImageDraw.Draw(page)
    draw.text((WIDTH / 2, MARGIN), title, font=RUNNING_HEAD, anchor="ms")
    draw.text((WIDTH / 2, HEIGHT - MARGIN), str(number), font=BODY, anchor="ms")
    y = MARGIN + 3 * LEADING
    for paragraph in paragraphs:
        if paragraph.startswith("#"):
            draw.text((WIDTH / 2, y), paragraph[2:], font=HEADING, anchor="ms")
            y += LEADING
        elif paragraph.startswith(">"):
            draw.text((MARGIN, y), paragraph[2:], font=BODY, anchor="ls")
            y += LEADING
        else:
            y = set_paragraph(draw, paragraph, y + LEADING // 2)
    return page.convert("1", dither=Image.Dither.NONE)


def set_paragraph(draw: ImageDraw.ImageDraw, paragraph: str, y: int) -> int:
    x = MARGIN + INDENT
    for word in paragraph.split():
        if x + BODY.getlength(word) > WIDTH - MARGIN:
            x, y = MARGIN, y + LEADING
        draw.text((x, y), word, font=BODY, anchor="ls")
        x += round(BODY.getlength(word)) + SPACE
    return y + LEADING


def main() -> None:
    for name, title, pages in (
        ("ashcombe-genealogy", "A Family Record.", GENEALOGY),
        ("wendlebury-history", "History of the Town.", HISTORY),
    ):
        (BOOKS / name).mkdir(parents=True, exist_ok=True)
        for number, paragraphs in enumerate(pages, 1):
            page = typeset(title, number, paragraphs)
            page.save(BOOKS / name / f"p{number}.png", dpi=(300, 300), optimize=True)


if __name__ == "__main__":
    main()
