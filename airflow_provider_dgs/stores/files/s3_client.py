"""Requests to one S3 bucket. They go past s3fs's file methods, whose cached listings can be stale."""

from __future__ import annotations

import errno
import io
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any
from urllib.parse import urlsplit

from fsspec.asyn import sync

from airflow_provider_dgs.stores.files.filesystem import ChangedError

_IN_MEMORY_BYTES = 8 * 2**20
#: S3's own endpoints. Load balancers and machines, which may run other servers, are under the same domains.
_AWS_HOST = re.compile(
    r"(.+\.)?s3(-[a-z0-9-]+)?(\.dualstack)?(\.[a-z]+(-[a-z]+)+-[0-9]+)?(\.vpce)?\.(amazonaws\.(com|com\.cn|eu)|api\.aws)"
)
_CHANGED = ("PreconditionFailed", "ConditionalRequestConflict", "412", "NoSuchUpload")
MISSING = ("404", "NoSuchKey", "NotFound")
#: For each kind of listing, the fields of one page that ask for the next.
_NEXT = {
    "list_objects_v2": ("ContinuationToken",),
    "list_object_versions": ("KeyMarker", "VersionIdMarker"),
    "list_multipart_uploads": ("KeyMarker", "UploadIdMarker"),
}


class RefusedError(OSError):
    def __init__(self, request: str, code: str) -> None:
        super().__init__(errno.EIO, f"S3 answered {request} with {code}")
        self.code = code


def server_name(endpoint: str, partition: str) -> str:
    """A bucket's name is unique in a whole partition of AWS, whichever endpoint is asked."""
    url = urlsplit(endpoint)
    host = (url.hostname or "").rstrip(".")
    if _AWS_HOST.fullmatch(host):
        return partition
    host = "localhost" if host in ("127.0.0.1", "::1") else host
    return host + ("" if url.port in (None, 80, 443) else f":{url.port}") + url.path.rstrip("/")


@contextmanager
def _translated(method: str, changed: tuple[str, ...] = _CHANGED) -> Iterator[None]:
    request = method.title().replace("_", "")
    try:
        yield
    except Exception as error:  # s3fs, botocore and aiohttp each have their own, and all quote keys
        cause = error.__cause__ if isinstance(error, OSError) and error.__cause__ else error
        if not isinstance(response := getattr(cause, "response", None), dict):
            raise OSError(errno.EIO, f"S3 did not answer {request} ({type(cause).__name__})") from None
        code = str(response.get("Error", {}).get("Code"))
        raise ChangedError if code in changed else RefusedError(request, code) from None


class Client:
    def __init__(self, fs: Any, bucket: str) -> None:
        self._fs = fs
        self._bucket = bucket
        with _translated("connect"):
            self.server = server_name(fs.s3.meta.endpoint_url, fs.s3.meta.partition)

    def call(self, method: str, **arguments: Any) -> Any:
        # If the object has gone, a condition on its ETag fails as missing.
        with _translated(method, _CHANGED + MISSING if "IfMatch" in arguments else _CHANGED):
            return self._fs.call_s3(method, Bucket=self._bucket, **arguments)

    def call_unless(self, codes: tuple[str, ...], method: str, **arguments: Any) -> Any:
        """None if the answer is one of these errors."""
        try:
            return self.call(method, **arguments)
        except RefusedError as error:
            if error.code not in codes:
                raise
            return None

    def pages(self, method: str, **arguments: Any) -> Iterator[Any]:
        position: dict[str, str] = {}
        while True:
            page = self.call(method, **arguments, **position)
            if "IsTruncated" not in page:  # a 200 may have a body that is no listing, which must not pass for empty
                raise OSError(errno.EIO, "S3 cut a listing short")
            yield page
            if not page["IsTruncated"]:
                return
            before, position = position, {name: value for name in _NEXT[method] if (value := page.get(f"Next{name}"))}
            if position in ({}, before):
                raise OSError(errno.EIO, "S3 cut a listing short")

    @contextmanager
    def download(self, **arguments: Any) -> Iterator[IO[bytes]]:
        """All in one request, since the object may be replaced between two."""
        answer = self.call("get_object", **arguments)
        body, size = answer["Body"], answer["ContentLength"]
        with io.BytesIO() if size <= _IN_MEMORY_BYTES else tempfile.TemporaryFile() as spool:
            try:
                while block := self._read(body):
                    spool.write(block)
            finally:
                self._fs.loop.call_soon_threadsafe(body.close)
            if spool.tell() != size:
                raise OSError(errno.EIO, "S3 cut a download short")
            spool.seek(0)
            yield spool

    def _read(self, body: Any) -> bytes:
        with _translated("get_object"):
            return bytes(sync(self._fs.loop, body.read, _IN_MEMORY_BYTES))
