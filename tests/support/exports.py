"""Access requests on a rig, without Airflow."""

import csv
import io
import json
import re
from zipfile import ZipFile

from airflow_provider_dgs.erasure.exports import gathering, requests, zipping
from airflow_provider_dgs.model.requests import Terms

OFFICER = "officer"


def ask(rig, withhold=(), reference=None, **subjects):
    """Make a request and gather it. Returns its id."""
    made = requests.make(rig.core, subjects, Terms(reference=reference), OFFICER, withhold=withhold)
    return gather(rig, made.id).id


def gather(rig, request):
    return gathering.gather(rig.work("gather"), request, OFFICER)


def state(rig, request):
    return rig.core.exports.named(request).state


def short(name):
    """The table, or the last folder, of a dataset's name."""
    return re.split(r"[./:]", re.sub(r"/(\*[.\w]*)?$", "", name))[-1]


def groups(rig, request):
    """The groups for review, by their dataset's short name and their reason."""
    return {(short(each.dataset), each.reason): each for each in requests.package(rig.core, request).groups}


def to_review(rig, request, column="id"):
    """The same, with one column of each group's rows."""
    return {
        name: sorted(row[column] for row in requests.review(rig.core, request, each.id, OFFICER).rows.values())
        for name, each in groups(rig, request).items()
    }


class Unzipped:
    """A downloaded package. Datasets go by their short names, or without `names` by those of their files."""

    def __init__(self, content, names=None):
        with ZipFile(io.BytesIO(content)) as zipped:
            self.files = {name: zipped.read(name) for name in zipped.namelist()}
        self.index = self.files["index.html"].decode()
        #: All that anyone could read in it.
        self.text = "\n".join([*self.files, *(each.decode(errors="replace") for each in self.files.values())])
        stems = [name.removesuffix(".json") for name in self.files if re.fullmatch(r"[^/]+\.json", name)]
        self._stems = dict(zip(map(short, stems if names is None else names), stems, strict=True))
        self.rows = {name: json.loads(self.files[f"{stem}.json"]) for name, stem in self._stems.items()}

    def csv(self, name):
        return list(csv.reader(io.StringIO(self.files[f"{self._stems[name]}.csv"].decode("utf-8-sig"), newline="")))

    def column(self, column="id"):
        return {name: sorted(row[column] for row in rows) for name, rows in self.rows.items()}


def download(rig, request):
    package = zipping.write_zip(rig.core, request, stream := io.BytesIO(), OFFICER)
    return Unzipped(stream.getvalue(), [each.name for each in package.datasets if each.rows])
