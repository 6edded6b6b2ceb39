"""Small files of a user's own, written into the current folder."""

from pathlib import Path

MINE = {"preset": "demo", "name": "mine"}


def write(name, text):
    Path(name).write_text(text)
    return name


def treebank(name, *sentences):
    """Each sentence is `word/TAG word/TAG`."""
    text = ""
    for sentence in sentences:
        tagged = (word.split("/") for word in sentence.split())
        text += "".join(f"{at}\t{word}\t_\t{tag}\n" for at, (word, tag) in enumerate(tagged, 1))
        text += "\n"
    return write(name, text)


def words(name, prefix="w", distinct=30, times=20):
    return write(name, (" ".join(f"{prefix}{n}" for n in range(distinct)) + "\n") * times)
