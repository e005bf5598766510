"""A folder on disk and a bucket behind one face, for looking at what is really stored."""

import csv
import gzip
import io
import json

import pyarrow.parquet as pq

from airflow_provider_dgs import Files


class Area:
    conn_id = None

    def files(self, name, **options):
        return Files(f"{self.url}/{name}", **{"conn_id": self.conn_id, **options})

    def target(self, name, **options):
        """With the key `id`, unless it has another."""
        is_keyed = "dgs_id_column" in options or options.get("format") == "bytes"
        return self.files(name, **({} if is_keyed else {"key": "id"}) | options)

    def rows(self, prefix=""):
        """Of the files whose names start so, parsed without the product."""
        return [row for name in self.names() if name.startswith(prefix) for row in _parse(name, self.get(name))]

    def ids(self, prefix=""):
        return sorted(str(row["id"]) for row in self.rows(prefix))

    def holds(self, marker):
        """Whether it is in any name, file, draft or old version. Only for formats that do not compress."""
        return any(marker in name or marker.encode() in data for name, data in self.everything())


def _parse(name, data):
    data = gzip.decompress(data) if name.endswith(".gz") else data
    if ".parquet" in name:
        return pq.ParquetFile(io.BytesIO(data)).read().to_pylist()
    if ".jsonl" in name:
        return [json.loads(line) for line in data.splitlines()]
    return list(csv.DictReader(io.StringIO(data.decode(), newline="")))


class OnDisk(Area):
    def __init__(self, root):
        self.root = root.resolve()
        self.root.mkdir()
        self.url = f"file://{self.root}"

    def put(self, name, data):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_bytes(data.encode() if isinstance(data, str) else data)

    def get(self, name):
        return (self.root / name).read_bytes()

    def destroy(self, name):
        (self.root / name).unlink()

    def stamp(self, name):
        status = (self.root / name).stat()
        return status.st_ino, status.st_mtime_ns

    def _all(self):
        return sorted(str(path.relative_to(self.root)) for path in self.root.rglob("*"))

    def names(self):
        return [name for name in self._all() if (self.root / name).is_file() and name not in self.drafts()]

    def drafts(self):
        return [name for name in self._all() if ".dgs-draft" in name]

    def everything(self):
        return [(name, self.get(name) if (self.root / name).is_file() else b"") for name in self._all()]


class InBucket(Area):
    conn_id = "lake"

    def __init__(self, bucket):
        self.bucket = bucket
        self.url = f"s3://{bucket.name}"

    def put(self, name, data, **attributes):
        return self.bucket.call("put_object", Key=name, Body=data, **attributes).get("VersionId")

    def get(self, name, **which):
        return self.bucket.call("get_object", Key=name, **which)["Body"].read()

    def destroy(self, name):
        for key, version in self.bucket.versions():
            if key == name:
                self.bucket.call("delete_object", Key=key, VersionId=version)

    def stamp(self, name):
        listed = self.bucket.call("list_object_versions", Prefix=name)["Versions"]
        return [(each["VersionId"], each["LastModified"]) for each in listed if each["Key"] == name]

    def names(self):
        listed = self.bucket.call("list_objects_v2").get("Contents", ())
        return sorted(each["Key"] for each in listed if not each["Key"].endswith("/"))

    def drafts(self):
        return self.bucket.uploads()

    def everything(self):
        stored = [(key, self.get(key, VersionId=version)) for key, version in self.bucket.versions(["Versions"])]
        return stored + [(key, b"") for key, _ in self.bucket.versions(["DeleteMarkers"]) + self.drafts()]
