"""A ledger with its stores, as files that any machine can load again."""

import json
import re
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import programs
from upath import UPath

from tests.support.files import InBucket, OnDisk
from tests.support.rig import Rig

KINDS = ("postgresql", "sqlite")
SECRET = "the-secret-of-the-stored-ledgers"


class World:
    """On PostgreSQL its files are in a bucket. On SQLite they are on disk."""

    def __init__(self, kind, new_database, new_bucket, folder):
        self.kind, self.secret = kind, SECRET
        self.databases = {name: new_database(kind) for name in ("ledger", "shop", "warehouse")}
        self.area = InBucket(new_bucket()) if kind == "postgresql" else OnDisk(folder / "files")
        #: What depends on the machine, by the word that stands for it in the files.
        self._places = {name: Path(self.databases[name].url.database).name for name in ("shop", "warehouse")}
        if kind == "postgresql":
            ((cluster,),) = self.databases["shop"].run("SELECT system_identifier FROM pg_control_system()")
            server = urlsplit(self.area.bucket.endpoint).netloc.replace("127.0.0.1", "localhost")
            self._places |= {"cluster": str(cluster), "s3": server, "bucket": self.area.bucket.name}
        else:
            self._places |= {"folder": str(folder.resolve())}

    def open(self, **settings):
        rig = Rig(self.databases["ledger"], None, subject_secret=self.secret, **settings)
        rig.databases.update(shop=self.databases["shop"], warehouse=self.databases["warehouse"])
        rig.shop, rig.warehouse = rig.databases.values()
        if self.area.conn_id:
            options = self.area.bucket.options
            rig.path = lambda url, conn_id=None: UPath(url, **options)
        return rig

    def _portable(self, data):
        for name, place in self._places.items():
            data = data.replace(place.encode(), f"<<{name}>>".encode())
        return data

    def _local(self, data):
        for name, place in self._places.items():
            data = data.replace(f"<<{name}>>".encode(), place.encode())
        return data

    def save(self, folder, notes):
        files = {f"{name}.sql": _dump(database).encode() for name, database in self.databases.items()}
        files |= {f"files/{name}": self.area.get(name) for name in self.area.names()}
        signed = {name: text.encode() for name, text in notes.pop("signed").items()}
        files["notes.json"] = json.dumps(notes).encode() + b"\n"
        for name, data in ({name: self._portable(data) for name, data in files.items()} | signed).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)

    def load(self, folder):
        """Returns the notes."""
        for name, database in self.databases.items():
            _restore(database, self._local((folder / f"{name}.sql").read_bytes()).decode())
        if self.kind == "sqlite":  # 0.1.0's keeps a secret of its own
            self.secret = self.databases["ledger"].column("dgs_ledger", "secret")[0] or SECRET
        for file in (each for each in (folder / "files").rglob("*") if each.is_file()):
            self.area.put(file.relative_to(folder / "files").as_posix(), self._local(file.read_bytes()))
        return json.loads(self._local((folder / "notes.json").read_bytes()))


def local_paths(folder):
    pattern = re.compile(rb"/(?:tmp|home|root|Users|private|var)/\S*|pytest-\S*")
    return [found for each in folder.rglob("*") if each.is_file() for found in pattern.findall(each.read_bytes())]


def _dump(database):
    if database.kind == "sqlite":
        with closing(sqlite3.connect(database.url.database)) as connection:
            return "\n".join(connection.iterdump()) + "\n"
    program = programs.find("postgres").with_name("pg_dump")
    url = database.url.set(drivername="postgresql").render_as_string(hide_password=False)
    command = [program, "--rows-per-insert=1000", "--no-owner", "--no-privileges", url]
    text = subprocess.check_output(command, env=programs.library_environment(program), encoding="utf-8")
    # Comments, psql's own commands, and settings that older servers lack.
    return re.sub(r"(?m)^(--.*|\\(un)?restrict .*|SET \w+_timeout .*|)\n", "", text)


def _restore(database, script):
    if database.kind == "sqlite":
        with closing(sqlite3.connect(database.url.database)) as connection:
            connection.executescript(script)
    else:
        database.run(script)
