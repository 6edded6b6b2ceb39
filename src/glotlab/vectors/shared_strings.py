"""What two languages must have in common to be mapped. The check asks too, and loads no faiss."""

from glotlab.errors import UserError

FEWEST_SHARED = 5


def require_shared(count: int) -> None:
    if count < FEWEST_SHARED:
        raise UserError(
            "The two languages have too few frequent strings in common to map their word vectors: "
            f"{count}, where {FEWEST_SHARED} are needed. Add text with numbers and names, or put "
            "both in one script."
        )
