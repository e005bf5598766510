"""Buckets on the tests' S3 server, seen through a client that the product does not use."""

import json
import uuid
from contextlib import contextmanager
from functools import cache
from urllib.parse import unquote, urlsplit

import botocore.session


@cache
def _client(endpoint, key, secret):
    return botocore.session.get_session().create_client(
        "s3", "us-east-1", endpoint_url=endpoint, aws_access_key_id=key, aws_secret_access_key=secret
    )


class Bucket:
    def __init__(self, server_url):
        url = urlsplit(server_url)
        self.endpoint = f"{url.scheme}://{url.hostname}:{url.port}"
        self.key, self.secret = unquote(url.username), unquote(url.password)
        self.name = f"dgs-{uuid.uuid4().hex[:12]}"
        #: For fsspec.
        self.options = {"endpoint_url": self.endpoint, "key": self.key, "secret": self.secret}

    def call(self, method, **arguments):
        return getattr(_client(self.endpoint, self.key, self.secret), method)(Bucket=self.name, **arguments)

    def connection(self, **changes):
        """For Airflow."""
        extra = {"endpoint_url": self.endpoint, "region_name": "us-east-1"}
        return json.dumps({"conn_type": "aws", "login": self.key, "password": self.secret, "extra": extra, **changes})

    def versions(self, kinds=("Versions", "DeleteMarkers")):
        """Pairs of key and version id."""
        pages = _client(self.endpoint, self.key, self.secret).get_paginator("list_object_versions")
        listed = pages.paginate(Bucket=self.name)
        return [(each["Key"], each["VersionId"]) for page in listed for kind in kinds for each in page.get(kind, ())]

    def uploads(self):
        def listed(prefix):
            found = self.call("list_multipart_uploads", Prefix=prefix).get("Uploads", ())
            return {(each["Key"], each["UploadId"]) for each in found}

        # Without a prefix, MinIO lists those of every bucket.
        return sorted({upload for key in {key for key, _ in listed("")} for upload in listed(key)})

    def anonymous(self, *denied):
        """Options for a user who may do everything but these pairs of action and key. None is the bucket itself."""
        bucket = f"arn:aws:s3:::{self.name}"
        rules = [("Allow", "s3:*", [bucket, f"{bucket}/*"])]
        rules += [("Deny", action, [f"{bucket}/{key}" if key else bucket]) for action, key in denied]
        statements = [{"Effect": e, "Principal": "*", "Action": [action], "Resource": on} for e, action, on in rules]
        self.call("put_bucket_policy", Policy=json.dumps({"Version": "2012-10-17", "Statement": statements}))
        return {"endpoint_url": self.endpoint, "anon": True}

    def drop(self):
        for key, upload in self.uploads():
            self.call("abort_multipart_upload", Key=key, UploadId=upload)
        while versions := self.versions():
            for key, version in versions:
                self.call("delete_object", Key=key, VersionId=version)
        self.call("delete_bucket")
        self.drop = lambda: None


@contextmanager
def create(server_url, *, versioned=False, lockable=False):
    bucket = Bucket(server_url)
    bucket.call("create_bucket", ObjectLockEnabledForBucket=lockable)
    if versioned:
        bucket.call("put_bucket_versioning", VersioningConfiguration={"Status": "Enabled"})
    try:
        yield bucket
    finally:
        bucket.drop()
