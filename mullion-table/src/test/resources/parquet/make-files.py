#!/usr/bin/env python3
"""Writes the Parquet files in this folder, with pyarrow 25.0.0, Polars 1.44.2 and Spark 4.1.2.

Files whose names start alike hold the same rows, so one that DuckDB cannot read has a twin that it can.
"""
import base64
import glob
import os
import random
import shutil
import tempfile
import uuid
from decimal import Context, Decimal

import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pyarrow.parquet.encryption as pe
from pyspark.sql import SparkSession

os.chdir(os.path.dirname(os.path.abspath(__file__)))
ROWS = 150
rng = random.Random(1)


def column(kind, draw, *edges):
    rest = [None if rng.random() < 0.2 else draw() for _ in range(ROWS - len(edges))]
    return pa.array(list(edges) + rest, kind)


def between(low, high):
    return lambda: rng.randint(low, high)


def integers(kind, low, high):
    return column(kind, between(low, high), low, high, 0)


def decimals(digits, scale):
    def scaled(n):
        return Decimal(n).scaleb(-scale, Context(prec=99))

    most = 10**digits - 1
    edges = [n for n in (most, -most, 0, -1, 2**63 - 1, 2**63, -(2**63), -(2**63) - 1) if abs(n) <= most]
    return column(pa.decimal128(digits, scale), lambda: scaled(rng.randint(-(10**6), 10**6)), *map(scaled, edges))


def times(unit, per_second, zone=None, step=1):
    return column(pa.timestamp(unit, zone), lambda: rng.randint(-2 * 10**9 * per_second, 4 * 10**9 * per_second) * step, 0, -step)


place = pa.struct([("city", pa.string()), ("at", pa.struct([("floor", pa.int32())]))])
table = pa.table({
    "id": pa.array(range(ROWS)),
    "tags": column(pa.list_(pa.struct([("a", pa.int8()), ("b", pa.int8())])), lambda: [{"a": 1, "b": 2}] * rng.randint(0, 2)),
    "ms": times("ms", 10**3),
    "us": times("us", 10**6),
    "ns": times("ns", 10**9),
    "ms_utc": times("ms", 10**3, "UTC"),
    "us_utc": times("us", 10**6, "Europe/Berlin"),
    "ns_utc": times("ns", 10**6, "UTC", step=1000),
    "day": column(pa.date32(), between(-30000, 30000)),
    "clock_ms": column(pa.time32("ms"), between(0, 86_399_999)),
    "clock_us": column(pa.time64("us"), between(0, 86_399_999_999)),
    "i8": integers(pa.int8(), -128, 127),
    "i32": integers(pa.int32(), -(2**31), 2**31 - 1),
    "i64": integers(pa.int64(), -(2**63), 2**63 - 1),
    "u8": integers(pa.uint8(), 0, 255),
    "u32": integers(pa.uint32(), 0, 2**32 - 1),
    "u64": integers(pa.uint64(), 0, 2**64 - 1),
    "d9": decimals(9, 2),
    "d18": decimals(18, 4),
    "d38": decimals(38, 20),
    "f32": column(pa.float32(), rng.random, 0.1, float("inf")),
    "f64": column(pa.float64(), rng.random, 2e23, -0.0, 5e-324, float("-inf")),
    "flag": column(pa.bool_(), lambda: rng.random() < 0.5),
    "key": column(pa.string(), lambda: rng.choice(["north", "south", "Zürich", "東京", "", "\ufffd"])),
    "note": column(pa.string(), lambda: f"note-{rng.randint(0, 10**6)}"),
    "raw": column(pa.binary(), lambda: rng.randbytes(rng.randint(0, 4))),
    "never": pa.nulls(ROWS, pa.string()),
    "counts": column(pa.map_(pa.string(), pa.int8()), lambda: [("k", 1)]),
    "place": column(place, lambda: {"city": rng.choice(["Oslo", None]), "at": rng.choice([None, {"floor": None}, {"floor": 3}])}),
})
table = table.cast(table.schema.set(0, pa.field("id", pa.int64(), nullable=False)))
rare = pa.table({
    "f16": column(pa.uint16(), between(0, 0x7BFF), 0x8000, 1, 0x7C00, 0xFC00, 0x7E00, 0xC500).view(pa.float16()),
    "uuid": column(pa.uuid(), lambda: uuid.UUID(int=rng.getrandbits(128)).bytes),
    "json": column(pa.json_(), lambda: '{"a": %d}' % rng.randint(0, 9)),
    "clock_ns": column(pa.time64("ns"), between(0, 86_399_999_999_999)),
    "span": column(pa.duration("ms"), between(0, 10**6)),
    "fixed": column(pa.binary(3), lambda: rng.randbytes(3)),
    "nothing": pa.nulls(ROWS),
})


def write(name, rows=table, **options):
    pq.write_table(rows, name + ".parquet", store_schema=False, **options)


small = dict(write_batch_size=64, data_page_size=1, write_statistics=False)
write("pyarrow")
write("pyarrow-v2-zstd", data_page_version="2.0", compression="zstd", store_decimal_as_integer=True, **small)
write("pyarrow-plain-gzip", use_dictionary=False, compression="gzip", row_group_size=100)
write("pyarrow-fallback-lz4", dictionary_pagesize_limit=100, compression="lz4", **small)
write("pyarrow-checksums", write_page_checksum=True, compression="none", write_statistics=False)
deltas = dict.fromkeys(["id", "ms", "ns", "day", "clock_ms", "i32", "i64", "u32", "u64"], "DELTA_BINARY_PACKED")
deltas.update(dict.fromkeys(["note", "d38", "never"], "DELTA_BYTE_ARRAY"))
deltas.update(dict.fromkeys(["key", "raw"], "DELTA_LENGTH_BYTE_ARRAY"))
deltas.update(dict.fromkeys(["f32", "f64", "us", "i8", "d18"], "BYTE_STREAM_SPLIT"), flag="RLE")
write("pyarrow-deltas", use_dictionary=False, column_encoding=deltas, compression="none", **small)
write("rare", rare)
write("brotli", table.select(["id"]), compression="brotli")
write("empty", table.select(["id", "key"]).slice(0, 0))
write("long-header", pa.table({"text": ["a" * 3000, "b" * 3000]}))
write("int96", pa.table({"t": pa.array([1_700_000_000_123_456_789, -1, None], pa.timestamp("ns"))}), flavor="spark")

frame = pl.from_arrow(table).with_columns(
    pl.col("key").cast(pl.Categorical).alias("category"),
    pl.lit("b", pl.Enum(["a", "b"])).alias("enum"),
)
frame.write_parquet("polars.parquet")
frame.write_parquet("polars-lz4.parquet", compression="lz4", data_page_size=400, statistics=False)


class KeysInTheClear(pe.KmsClient):
    def wrap_key(self, key, master):
        return base64.b64encode(key)


for name, plain_footer in ("encrypted", False), ("encrypted-column", True):
    settings = pe.EncryptionConfiguration(footer_key="f", column_keys={"c": ["key"]}, plaintext_footer=plain_footer)
    keys = pe.CryptoFactory(lambda _: KeysInTheClear()).file_encryption_properties(pe.KmsConnectionConfig(), settings)
    write(name, table.select(["id", "key"]), encryption_properties=keys)

spark = (
    SparkSession.builder.master("local[1]")
    .config("spark.ui.enabled", "false")
    .config("spark.driver.host", "127.0.0.1")
    .config("spark.driver.bindAddress", "127.0.0.1")
    .getOrCreate()
)
with tempfile.TemporaryDirectory() as folder:
    pq.write_table(table.drop_columns(["ns", "ns_utc", "clock_ms", "clock_us"]), folder + "/in.parquet")
    for name, options in {
        "spark": {},
        "spark-lz4": {"compression": "lz4"},
        "spark-v2": {"parquet.writer.version": "v2", "compression": "zstd"},
    }.items():
        spark.read.parquet(folder + "/in.parquet").write.options(**options).parquet(f"{folder}/{name}")
        shutil.copy(glob.glob(f"{folder}/{name}/*.parquet")[0], name + ".parquet")
