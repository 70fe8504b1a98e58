"""The prose of each Reuters-21578 story, from the corpus's folder as NLTK ships it."""

import re

PARAGRAPHS = 5
TICKER = re.compile(r"\s*&lt;[A-Z.\w]{1,8}>")


def is_prose(paragraph):
    words = paragraph.split()
    return len(words) >= 12 and sum(word.isalpha() for word in words) >= 0.7 * len(words)


def unwrapped(text):
    # A ticker follows a company's name. A company without one has its name in the brackets.
    return " ".join(re.sub(r"&lt;|>", "", TICKER.sub("", text)).split())


def read_reuters(folder):
    texts = []
    for path in sorted(folder.glob("*/*")):
        headline, _, body = path.read_text(encoding="latin-1").partition("\n")
        paragraphs = [unwrapped(part) for part in re.split(r"\n {6}", body)]
        prose = [paragraph for paragraph in paragraphs if is_prose(paragraph)][:PARAGRAPHS]
        if prose:
            texts.append("\n\n".join([unwrapped(headline), *prose]))
    if not texts:
        raise SystemExit(f"There are no Reuters-21578 stories in {folder}")
    return texts
