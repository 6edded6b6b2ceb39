"""What a training cell holds, besides its curve, its predictions and its model."""

import pyarrow as pa

from glotlab.tables import TEXT, Table

# Sets of equal size: `target`, `source`, `source_again` (from other examples of the source) and,
# where there is an RTN, `transformed` (the `source` set as the head saw it in training).
VECTORS = Table("vectors", set=TEXT, vector=pa.list_(pa.float16()))
