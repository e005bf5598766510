"""Objects in an S3 bucket, with their versions.

Requests go past s3fs's file methods, whose cached listings can be stale.

Every draft is a multipart upload, however small. Unlike a single request that is on its way, one can be cancelled,
so a writer that has lost its turn cannot land after a deletion.
"""

from __future__ import annotations

import errno
import io
import mimetypes
import re
import tempfile
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from itertools import count
from typing import IO, Any, TypeVar
from urllib.parse import quote, urlencode, urlsplit

from fsspec.asyn import sync

from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.stores.base import Fence
from airflow_provider_dgs.stores.files.filesystem import (
    Admit,
    ChangedError,
    FileDraft,
    Fill,
    FolderEntries,
    Version,
    WritableFileSystem,
    current,
    reason,
)
from airflow_provider_dgs.stores.files.naming import folder_of, is_part_of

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
_In = TypeVar("_In")
_Out = TypeVar("_Out")
_THREADS = 8
_PART_BYTES = 16 * 2**20
_MAX_PARTS = 10_000
_MAX_DELETED = 1000
#: The answers of a bucket that has no lock, and of servers that know of none.
_NO_LOCK = (
    *("ObjectLockConfigurationNotFoundError", "NoSuchObjectLockConfiguration", "ObjectLockConfigurationNotFound"),
    *("NotImplemented", "MethodNotAllowed", "InvalidRequest"),
)
_KEPT = (
    *("CacheControl", "ContentDisposition", "ContentEncoding", "ContentLanguage", "ContentType", "Expires"),
    *("Metadata", "WebsiteRedirectLocation", "StorageClass", "ServerSideEncryption", "SSEKMSKeyId", "BucketKeyEnabled"),
)


class RefusedError(OSError):
    def __init__(self, request: str, code: str) -> None:
        super().__init__(errno.EIO, f"S3 answered {request} with {code}")
        self.code = code


def server_name(endpoint: str, partition: str) -> str:
    """Name an endpoint's server. A bucket's name is unique in a whole partition of AWS, whichever endpoint is asked."""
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
        """Make a request, and return None if the answer is one of these errors."""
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
        """Fetch an object in one request, since it may be replaced between two."""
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


def _versions(page: Any) -> list[Version]:
    return [
        Version(
            f"/{v['Key']}",
            v.get("Size", 0),
            v.get("ETag", ""),
            v["VersionId"],
            v["IsLatest"],
            kind != "Versions",
            v["LastModified"].timestamp(),
        )
        for kind in ("Versions", "DeleteMarkers")
        for v in page.get(kind, ())
    ]


class Bucket(WritableFileSystem):
    max_path_bytes = 1025

    def __init__(self, client: Client, bucket: str) -> None:
        super().__init__("s3", client.server, bucket)
        self._client = client

    def each(self, function: Callable[[_In], _Out], values: Sequence[_In]) -> list[_Out]:
        if len(values) < 2:
            return super().each(function, values)
        with ThreadPoolExecutor(_THREADS) as pool:
            return list(pool.map(function, values))

    def _head(self, path: str) -> Any:
        return self._client.call_unless(MISSING, "head_object", Key=path[1:])

    def is_file(self, path: str) -> bool:
        return not path.endswith("/") and self._head(path) is not None

    def is_folder(self, folder: str) -> bool:
        listed = self._client.pages("list_objects_v2", Prefix=folder[1:], MaxKeys=2)
        return any(folder == "/" or page.get("Contents") for page in listed)

    def size_and_time(self, path: str) -> tuple[int, float]:
        head = self._client.call("head_object", Key=path[1:])
        return head["ContentLength"], head["LastModified"].timestamp()

    def walk(self, folder: str, admit: Admit) -> Iterator[str]:
        for page in self._client.pages("list_objects_v2", Prefix=folder[1:]):
            for name in (each["Key"][len(folder) - 1 :] for each in page.get("Contents", ())):
                ends = [position for position, letter in enumerate(name + "/") if letter == "/"]
                if name[-1:] not in ("", "/") and all(admit(name[:end]) for end in ends):
                    yield name

    @contextmanager
    def open(self, path: str) -> Iterator[IO[bytes]]:
        with ExitStack() as stack:
            try:
                stream = stack.enter_context(self._client.download(Key=path[1:]))
            except RefusedError as error:
                raise FileNotFoundError(errno.ENOENT, error.strerror) if error.code in MISSING else error from None
            yield stream

    def check_erasable(self, resource: str) -> None:
        self._client.call("list_object_versions", Prefix=folder_of(resource)[1:], MaxKeys=2)
        self._client.call("list_multipart_uploads", Prefix=resource[1:], MaxUploads=1)
        try:
            lock = self._client.call_unless(_NO_LOCK, "get_object_lock_configuration")
        except RefusedError as error:
            if error.code != "AccessDenied":
                raise
            if self._may_have_versions():  # a lock needs them
                raise OSError(
                    errno.EACCES,
                    "the user lacks s3:GetBucketObjectLockConfiguration, so cannot tell whether the bucket would lock "
                    "what is written against deletion",
                ) from None
            return
        if lock and lock.get("ObjectLockConfiguration", {}).get("Rule"):
            raise OSError(errno.EPERM, "the bucket locks every new object, so nothing could be deleted from it")

    def _may_have_versions(self) -> bool:
        answer = self._client.call_unless(("AccessDenied",), "get_bucket_versioning")
        return answer is None or answer.get("Status") == "Enabled"

    def versions(self, path: str) -> list[Version]:
        found: list[Version] = []
        for page in self._client.pages("list_object_versions", Prefix=path[1:], MaxKeys=20):
            found += (listed := _versions(page))
            if any(each.path != path for each in listed):  # the exact key comes before all that start with it
                break
        found = [each for each in found if each.path == path]
        # MinIO lists nothing "under" an object, though it serves it.
        if current(found) is None and self._head(path) is not None:
            raise OSError(errno.EIO, "S3 has an object that it does not list")
        return found

    def part_versions(self, resource: str) -> list[Version]:
        listed = self._client.pages("list_object_versions", Prefix=resource[1:].rpartition("*")[0], Delimiter="/")
        return [version for page in listed for version in _versions(page) if is_part_of(version.path, resource)]

    def entries(self, folder: str) -> FolderEntries:
        found = FolderEntries([], [], [])
        for page in self._client.pages("list_object_versions", Prefix=folder[1:], Delimiter="/"):
            found.versions.extend(_versions(page))
            found.folders.extend(f"/{each['Prefix']}" for each in page.get("CommonPrefixes", ()))
        return found._replace(folders=list(dict.fromkeys(found.folders)))

    def everything(self, prefix: str) -> Iterator[Version]:
        depth = {} if prefix.endswith("/") else {"Delimiter": "/"}
        for page in self._client.pages("list_object_versions", Prefix=prefix[1:], **depth):
            yield from _versions(page)

    def open_version(self, version: Version) -> AbstractContextManager[IO[bytes]]:
        which = {"IfMatch": version.stamp} if version.is_current else {"VersionId": version.id}
        return self._client.download(Key=version.path[1:], **which)

    def make_folder(self, folder: str, *, to_stay_empty: bool) -> None:
        if to_stay_empty and folder != "/":
            self._client.call("put_object", Key=folder[1:], Body=b"")

    def has_folder(self, folder: str) -> bool:
        listed = self._client.pages("list_object_versions", Prefix=folder[1:], MaxKeys=2)
        return any(folder == "/" or _versions(page) for page in listed)

    def keep_folder(self, folder: str, going: Sequence[str]) -> None:
        leaving = set(going)
        listed = self._client.pages("list_objects_v2", Prefix=folder[1:])
        if all(f"/{each['Key']}" in leaving for page in listed for each in page.get("Contents", ())):
            self.make_folder(folder, to_stay_empty=True)

    def _attributes(self, path: str, replaces: Version | None) -> dict[str, Any]:
        if replaces is None:
            kind, packing = mimetypes.guess_type(f"name{path[path.rfind('.') :]}")
            return {"ContentType": "application/gzip" if packing == "gzip" else kind or "application/octet-stream"}
        head = self._client.call("head_object", Key=path[1:], IfMatch=replaces.stamp)
        kept = {name: head[name] for name in _KEPT if head.get(name)}
        tags = self._client.call_unless(("NotImplemented",), "get_object_tagging", Key=path[1:])
        if tags and tags["TagSet"]:
            kept["Tagging"] = urlencode([(tag["Key"], tag["Value"]) for tag in tags["TagSet"]], quote_via=quote)
        return kept

    @fault_point("files.draft")
    def draft(self, resource: str, path: str, replaces: Version | None, fill: Fill) -> FileDraft:
        with tempfile.TemporaryFile() as spool:
            fill(spool)
            upload = self._client.call("create_multipart_upload", Key=path[1:], **self._attributes(path, replaces))
            draft = FileDraft(path, replaces, upload["UploadId"])
            try:
                return FileDraft(path, replaces, draft.id, tuple(self._upload(draft, spool)))
            except BaseException:
                self.discard(draft)
                raise

    def _upload(self, draft: FileDraft, spool: IO[bytes]) -> Iterator[str]:
        size = max(_PART_BYTES, spool.seek(0, io.SEEK_END) // _MAX_PARTS + 1)
        spool.seek(0)
        for number in count(1):
            if not (block := spool.read(size)) and number > 1:
                return
            which = {"Key": draft.path[1:], "UploadId": draft.id, "PartNumber": number}
            yield self._client.call("upload_part", Body=block, **which)["ETag"]

    @fault_point("files.swap")
    def swap(self, draft: FileDraft) -> None:
        if draft.replaces:  # MinIO lets If-Match pass if the object has been deleted
            self.require_unchanged(draft.path, draft.replaces)
        self._client.call(
            "complete_multipart_upload",
            Key=draft.path[1:],
            UploadId=draft.id,
            MultipartUpload={"Parts": [{"ETag": tag, "PartNumber": n} for n, tag in enumerate(draft.tags, 1)]},
            **({"IfMatch": draft.replaces.stamp} if draft.replaces else {"IfNoneMatch": "*"}),
        )

    def create(self, resource: str, path: str, fill: Fill) -> None:
        with tempfile.TemporaryFile() as spool:
            fill(spool)
            size = spool.seek(0, io.SEEK_END)
            spool.seek(0)
            self._client.call("put_object", Key=path[1:], Body=spool, ContentLength=size, IfNoneMatch="*")

    def discard(self, draft: FileDraft) -> None:
        with suppress(OSError):
            self._abort((draft.path, draft.id))

    def _abort(self, upload: tuple[str, str]) -> None:
        with suppress(ChangedError):  # it has ended already
            self._client.call("abort_multipart_upload", Key=upload[0][1:], UploadId=upload[1])

    def _uploads(self, prefix: str) -> tuple[set[tuple[str, str]], bool]:
        """List unfinished uploads by path and id, and say whether the server is MinIO."""
        listed = list(self._client.pages("list_multipart_uploads", Prefix=prefix[1:]))
        found = {(f"/{each['Key']}", each["UploadId"]) for page in listed for each in page.get("Uploads", ())}
        return found, "minio" in listed[0]["ResponseMetadata"]["HTTPHeaders"].get("server", "").lower()

    def sweep(self, resource: str, paths: Sequence[str], fence: Fence) -> None:
        sought = set(paths)
        found, is_minio = self._uploads(folder_of(resource))
        if is_minio:
            # It finds uploads only by their whole key. Without any, it gives those of all buckets that it remembers.
            sought.update(path for path, _ in self._uploads("/")[0] if is_part_of(path, resource))
            found = {upload for listed, _ in self.each(self._uploads, list(sought)) for upload in listed}
        if left := [upload for upload in found if upload[0] in sought or is_part_of(upload[0], resource)]:
            fence()
            self.each(self._abort, left)

    @fault_point("files.delete")
    def delete(self, versions: Sequence[Version]) -> dict[Version, str]:
        refused: dict[Version, str] = {}
        for page in pages(versions, _MAX_DELETED):
            objects = [{"Key": version.path[1:], "VersionId": version.id} for version in page]
            try:
                errors = self._client.call("delete_objects", Delete={"Objects": objects, "Quiet": True}).get("Errors")
            except OSError as error:
                refused |= dict.fromkeys(page, reason(error))
                continue
            codes = {(f"/{each['Key']}", each.get("VersionId") or None): each["Code"] for each in errors or ()}
            for version in page:
                if code := codes.get((version.path, version.id)) or codes.get((version.path, None)):
                    cause = "" if code in ("InternalError", "SlowDown") else " (no permission, or an object lock)"
                    refused[version] = f"S3 refused to delete a version with {code}{cause}"
        return refused
