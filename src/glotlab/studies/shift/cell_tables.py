"""What the study's cells hold. The run's tables add the dataset and the seed."""

from glotlab.tables import FLAG, INTEGER, REAL, TEXT, Table

_TARGET = {"word_a": TEXT, "word_b": TEXT}
_SYSTEM = {"landmarks": TEXT, "detector": TEXT}

TARGETS = Table("targets", **_TARGET, changed=FLAG, graded=REAL)

# Of a comparison.
SHARED = Table("shared", word=TEXT, count_a=INTEGER, count_b=INTEGER, landmark_share=REAL)
WORD_SCORES = Table(
    "word_scores",
    landmarks=TEXT,
    word=TEXT,
    is_landmark=FLAG,
    distance=REAL,
    euclidean=REAL,
    chance_distance=REAL,
    s4d_log_odds=REAL,
    score=REAL,  # this and `shifted` are the default detector's
    shifted=FLAG,
)
PREDICTIONS = Table("predictions", **_SYSTEM, **_TARGET, score=REAL, shifted=FLAG)
FLAGGED = Table("flagged", **_SYSTEM, value=REAL, n=INTEGER)
ALIGNMENTS = Table("alignments", landmarks=TEXT, landmark_count=INTEGER, cdf_threshold=REAL)
CURVES = Table(
    "curves", run=INTEGER, iteration=INTEGER, loss=REAL, landmark_count=INTEGER, overlap=REAL
)
RUN_OVERLAPS = Table("run_overlaps", run=INTEGER, other_run=INTEGER, overlap=REAL)
ROTATIONS = "rotations.npz"  # by landmarks

# Of a description.
WORDS = Table(
    "words",
    rank=INTEGER,
    word=TEXT,
    score=REAL,
    shifted=FLAG,
    distance=REAL,
    chance_distance=REAL,
    count_a=INTEGER,
    count_b=INTEGER,
    seeds=INTEGER,
    shifted_share=REAL,
    best_rank=INTEGER,
    worst_rank=INTEGER,
    landmark_share=REAL,
)
# The word itself is its own neighbour of rank 0. `x` and `y` place it on the word's map.
NEIGHBOURS = Table(
    "neighbours", word=TEXT, side=TEXT, rank=INTEGER, neighbour=TEXT, cosine=REAL, x=REAL, y=REAL
)
EXAMPLES = Table("examples", word=TEXT, side=TEXT, text=TEXT)
