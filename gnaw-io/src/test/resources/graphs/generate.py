"""Writes the Parquet and MATLAB files in typed/, with pyarrow and SciPy. The other folders are made-up data too."""

import datetime
import decimal
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from scipy.io import savemat

OUT = Path(__file__).parent / "typed"
OUT.mkdir(exist_ok=True)

nodes = pa.table(
    {
        "id": [0.0, 1.0, 2.0, 12345678.0],
        "joined": [datetime.datetime(2024, 1, day) for day in (1, 2, 3, 4)],
        "amount": [decimal.Decimal("1.50"), None, decimal.Decimal("2.25"), decimal.Decimal("-3.00")],
        "active": [True, False, True, False],
        "vector": [[0.5, 1.5], None, [], [2.0, 1e-7]],
        "address": [{"town": "a", "floor": 1}] * 4,
        "label": pa.array(["x", "y", None, "x"]).dictionary_encode(),
    }
)
for codec in ("none", "snappy", "gzip", "zstd", "lz4", "brotli"):
    pq.write_table(nodes, OUT / f"{codec}.parquet", compression=codec, row_group_size=3, store_schema=False)
pq.write_table(
    nodes, OUT / "spark.parquet", data_page_version="2.0", use_deprecated_int96_timestamps=True, store_schema=False
)

savemat(
    OUT / "dense.mat",
    {
        "friends": np.array([[0, 1, 0], [1, 0, 2], [0, 2, 0]]),
        "X": np.array([[1.0, 2], [3, 4], [5, 6]]),
        "gnd": np.array([[0, 1], [1, 0], [0, 1]], dtype=bool),
        "about": {"source": "made up"},
    },
)
