"""``dgs catalog``: tag, search and trace tables, files and fields."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from airflow_provider_dgs.cli.command import (
    PREVIEW,
    CommandGroup,
    Commands,
    Flags,
    Json,
    LedgerCommand,
    defaulted,
    optional,
    repeatable,
    required,
    several,
    switch,
)
from airflow_provider_dgs.cli.inputs import read_text
from airflow_provider_dgs.cli.output import print_table, printable, write_file
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.text import counted

if TYPE_CHECKING:
    from airflow_provider_dgs.catalog.api import Catalog

_ENTITY = required("entity", "ENTITY", "an entity, such as database=shop,table=customers,field=email")
_ANY_ENTITY = optional(
    "entity", "ENTITY", "an entity, such as database=shop,table=customers (default: the whole catalog)"
)
_TEAM = optional("--team", "NAME", "act for this team, and so change only what it owns")
_SCOPE = optional("--scope", "SCOPE", "only USER or only SYSTEM metadata")
_NOTHING_KNOWN = (
    "No field is known to contain personal data, so nothing was checked. Give a reader subjects=, run "
    "DgsDetectOperator, or use `dgs catalog tag ENTITY pii`."
)


class _PageFlags(Flags):
    limit = defaulted("--limit", "N", "how many entries to list", int, 50)
    offset = defaulted("--offset", "N", "how many entries to skip", int, 0)

    def options(self) -> dict[str, Any]:
        return {"limit": self.limit, "offset": self.offset}


class _CatalogCommand(LedgerCommand):
    def catalog(self, team: str | None = None) -> Catalog:
        from airflow_provider_dgs.hooks.ledger_access import catalog_of

        return catalog_of(self.access, "command line", team)


class TagEntity(_CatalogCommand):
    """Give an entity tags, properties or a template's values."""

    name = "tag"
    entity = _ENTITY
    words = several("words", "TAG", "a tag, or NAME=VALUE for a property")
    template = optional("--template", "NAME", "each NAME=VALUE fills in a field of this template")
    derived_from = optional(
        "--derived-from", "ENTITY", "the entity from whose metadata you worked out these tags and properties"
    )
    no_inherit = switch("--no-inherit", "keep these tags and properties from what lies under the entity")
    team = _TEAM

    def run(self) -> Json:
        tags = [word for word in self.words if "=" not in word]
        values = dict(word.split("=", 1) for word in self.words if "=" in word)
        catalog = self.catalog(self.team)
        if self.template is None:
            options: dict[str, Any] = {"inherit": not self.no_inherit, "derived_from": self.derived_from}
            return catalog.tag(self.entity, *tags, properties=values, **options).model_dump(mode="json")
        if tags or self.derived_from:
            raise InvalidError("With --template, give only its fields, each as NAME=VALUE.")
        return catalog.attach(self.entity, self.template, values).model_dump(mode="json")

    def show(self, result: Json) -> None:
        _print_metadata(result)


class UntagEntity(_CatalogCommand):
    """Remove an entity's tags, properties or templates, or block a tag that comes to it from elsewhere."""

    name = "untag"
    entity = _ENTITY
    tags = several("tags", "TAG", "the tags to remove", or_none=True)
    properties = repeatable("--property", "NAME", "a property to remove")
    templates = repeatable("--template", "NAME", "a template's tag to remove")
    preview = PREVIEW
    team = _TEAM

    def run(self) -> Json:
        if not (self.tags or self.properties or self.templates):
            raise InvalidError("Name a tag, a --property or a --template to remove.")
        catalog = self.catalog(self.team)
        more: dict[str, Any] = {"properties": self.properties, "templates": self.templates}
        losses = catalog.preview_untag(self.entity, *self.tags, **more)
        if self.preview:
            return {"losses": losses, "preview": True}
        left = catalog.untag(self.entity, *self.tags, **more)
        return {**left.model_dump(mode="json"), "losses": losses}

    def show(self, result: Json) -> None:
        for line in (each for each in result["losses"] if each not in result.get("warnings", ())):
            print(printable(line))
        if self.preview:
            print("This was a preview, so nothing was changed.")
        else:
            _print_metadata(result)


class ShowEntity(_CatalogCommand):
    """Show an entity's metadata, and what lies under it."""

    name = "show"
    entity = _ANY_ENTITY
    scope = _SCOPE
    page = _PageFlags()

    def run(self) -> Json:
        catalog = self.catalog()
        metadata = {} if self.entity is None else catalog.show(self.entity, scope=self.scope).model_dump(mode="json")
        children = catalog.children(self.entity, **self.page.options())
        return {**metadata, "children": children.model_dump(mode="json", exclude={"cursor"})}

    def show(self, result: Json) -> None:
        if "entity" in result:
            _print_metadata(result)
        if result["children"]["entries"]:
            print("\nUnder it" if "entity" in result else "The catalog")
            _print_entries(result["children"]["entries"])
        elif "entity" not in result and not result["children"]["total_entries"]:
            print("The catalog is empty. Governed readers and writers fill it, and so does DgsCatalogOperator.")
        _print_rest(result["children"])


class SearchCatalog(_CatalogCommand):
    """Find the entities whose names, tags or properties match some terms."""

    name = "search"
    terms = several(
        "terms",
        "TERM",
        "a word, or a term such as `key:value`, `tags:pii`, `prod*`, `+required`, `rows:>100` or `DATE:>2026-01-01`",
    )
    types = repeatable("--type", "KEY", "only this type of entity, such as table or field")
    within = optional("--within", "ENTITY", "only this entity and what lies under it")
    sort = defaulted("--sort", "ORDER", "sort by relevance, name, newest or oldest", str, "relevance")
    hidden = switch("--hidden", "also find names that begin with an underscore")
    cursor = optional("--cursor", "CURSOR", "go on after the page that printed this cursor")
    scope = _SCOPE
    page = _PageFlags()

    def run(self) -> Json:
        options = {"sort": self.sort, "hidden": self.hidden, "cursor": self.cursor, **self.page.options()}
        query = " ".join(self.terms)
        found = self.catalog().search(query, types=self.types, scope=self.scope, within=self.within, **options)
        return found.model_dump(mode="json")

    def show(self, result: Json) -> None:
        if result["entries"]:
            _print_entries(result["entries"])
        elif not result["total_entries"]:
            print("Nothing matches. A term matches whole words; end it with * for a prefix.")
        _print_rest(result, f"--cursor {result['cursor']}" if result["cursor"] else "")


class ShowLineage(_CatalogCommand):
    """Show where a field or a dataset comes from, and where it goes."""

    name = "lineage"
    entity = _ENTITY
    direction = defaulted("--direction", "WAY", "which way to follow: upstream, downstream or both", str, "both")
    depth = defaulted("--depth", "N", "how many steps to follow", int, 10)
    run_id = optional("--run", "RUN_ID", "only this DAG run")
    since = optional("--since", "TIME", "only runs from this date or time on; it may be relative, as in now-7d")
    until = optional("--until", "TIME", "only runs before this date or time")

    def run(self) -> Json:
        when = {"run_id": self.run_id, "since": self.since, "until": self.until}
        found = self.catalog().lineage(self.entity, direction=self.direction, depth=self.depth, **when)
        return found.model_dump(mode="json")

    def show(self, result: Json) -> None:
        print(printable(result["entity"]))
        for way in ("upstream", "downstream"):
            if edges := [each for each in result["edges"] if each["direction"] == way]:
                print(f"\n{way.capitalize()}, nearest first")
            for edge in edges:
                print(printable(f"  {edge['source']} -> {edge['target']}"))
                runs = f"{counted(edge['runs'], 'run')}, last {edge['run_id']}"
                print(printable(f"      {edge['kind']}, by {edge['dag_id']}.{edge['task_id']} in {runs}"))
                for operation in edge["operations"]:
                    print(printable(f"      {operation}"))
        if not result["edges"]:
            print("It has no lineage in the runs on record.")
        if result["incomplete"]:
            print("There is more. Narrow it with --direction, --depth or --since.")
        if result["uses"]:
            print("\nUsed by")
            rows = [
                [f"{each['dag_id']}.{each['task_id']}", each["access"], each["runs"], each["at"][:19]]
                for each in result["uses"]
            ]
            print_table(["Task", "Access", "Runs", "Last (UTC)"], rows)


class ListCatalogChanges(_CatalogCommand):
    """List who changed what in the catalog, and how."""

    name = "history"
    entity = _ANY_ENTITY
    routine = switch("--routine", "also list the counts and times that each run records")
    page = _PageFlags()

    def run(self) -> Json:
        return self.catalog().history(self.entity, routine=self.routine, **self.page.options()).model_dump(mode="json")

    def show(self, result: Json) -> None:
        for each in result["entries"]:
            print(printable(f"{each['at'][:19].replace('T', ' ')} UTC  {each['entity']}"))
            print(f"  {printable(each['text'])}\n  by {printable(each['who'])} ({printable(each['how'])})")
        if not result["total_entries"]:
            print("Nothing has been changed yet.")
        _print_rest(result)


class ShowCoverage(_CatalogCommand):
    """List the fields with personal data that an erasure would not reach, and why."""

    name = "coverage"
    check = switch("--check", "exit with 1 if there is any such field, on this page or another")
    page = _PageFlags()

    def run(self) -> Json:
        report = self.catalog().coverage(**self.page.options())
        if self.check and self.prints_json and not report.personal:
            print(_NOTHING_KNOWN, file=sys.stderr)
        return report.model_dump(mode="json") | ({"healthy": not report.uncovered} if self.check else {})

    def show(self, result: Json) -> None:
        if not result["personal"]:
            print(_NOTHING_KNOWN)
            return
        accepted = f"{result['accepted']:,} accepted as gaps, " if result["accepted"] else ""
        print(
            f"{counted(result['personal'], 'field')} with personal data: {result['tracked']:,} tracked, "
            f"{result['purged']:,} in purge targets, {accepted}and {result['uncovered']:,} that no erasure reaches."
        )
        for gap in result["entries"]:
            print("", *map(printable, self._lines(gap)), sep="\n")
        if result["entries"]:
            print('\nTo accept a gap: dgs catalog tag ENTITY "accepted_gap=REASON"')
        _print_rest(result)

    def _lines(self, gap: Json) -> Iterator[str]:
        yield gap["dataset"]
        found = {name: f"{name} (found: {', '.join(kinds)})" for name, kinds in gap["detected"].items()}
        for reason in gap["reasons"]:
            yield f"  {', '.join(found.get(name, name) for name in reason['fields'])}"
            yield f"    Why: {reason['why']}"
            yield f"    To do: {reason['advice']}"
        if gap["subjects"]:
            yield f"  By its tags, a purge would go by {', '.join(gap['subjects'])}."
        if tags := [f"{name} subject:{kind}" for kind, fields in gap["suggested_subjects"].items() for name in fields]:
            yield f"  For a purge, suggested tags: {', '.join(tags)}"


class ListProducts(_CatalogCommand):
    """List the data products, with their statuses."""

    name = "products"

    def run(self) -> Json:
        found = self.catalog().products()
        return {"entries": [each.model_dump() for each in found], "total_entries": len(found)}

    def show(self, result: Json) -> None:
        fields = ("name", "entity", "status", "retention", "note")
        print_table(
            ["Product", "Entity", "Status", "Retention in force", "Note"],
            [[each[field] or "" for field in fields] for each in result["entries"]],
            if_empty="There is no data product. "
            "Make one with `dgs catalog tag ENTITY --template data_product FIELD=VALUE`.",
        )


class ManageTemplates(_CatalogCommand):
    """List, show, publish or change tag templates."""

    name = "templates"
    template = optional("name", "NAME", "the template to show or remove; without it, all are listed")
    load = optional("--load", "FILE", "publish a template from YAML, or change the one of its name")
    remove = switch("--remove", "remove the template NAME, which no tag may use")
    allow_loss = switch("--allow-loss", "with --load: go ahead even if tags lose values")
    preview = PREVIEW
    team = _TEAM

    def run(self) -> Json:
        from airflow_provider_dgs.catalog import documents, templates

        catalog = self.catalog(self.team)
        if self.load and not (self.template or self.remove):
            document = _document(self.load, documents.MAX_BYTES)
            revision = catalog.load_template(document, preview=self.preview, allow_loss=self.allow_loss)
            return {**revision.model_dump(), "preview": self.preview}
        if self.load or self.preview or self.allow_loss or (self.remove and not self.template):
            raise InvalidError("Give NAME to show a template, NAME --remove, or --load FILE with or without --preview.")
        if self.template and self.remove:
            catalog.remove_template(self.template)
            return {"removed": self.template}
        known = {each.name.casefold(): each for each in catalog.templates()}
        if self.template:
            return templates.dumped(templates.named(known, self.template))
        return {"templates": [each.model_dump() for each in known.values()]}

    def show(self, result: Json) -> None:
        if self.remove:
            print(f"Removed {printable(result['removed'])}.")
        elif self.load:
            self._show_revision(result)
        elif self.template:
            rows = [
                [f["field"], f["type"], "yes" if f.get("required") else "", f.get("values") or f.get("description", "")]
                for f in result["template"][0]["fields"]
            ]
            print_table(["Field", "Type", "Required", "Values or meaning"], rows)
        else:
            rows = [[each["name"], each["display_name"], len(each["fields"])] for each in result["templates"]]
            print_table(["Template", "For", "Fields"], rows)

    def _show_revision(self, result: Json) -> None:
        for line in (*result["differences"], *result["losses"]):
            print(f"  {printable(line)}")
        change = f"{'would be' if self.preview else 'was'} {'published' if result['new'] else 'changed'}"
        state = change if result["new"] or result["differences"] else "is unchanged"
        tags = f"{counted(result['tags'], 'tag')}, {result['tags_changed']:,} of them affected"
        print(f"{result['template']} {state}. It has {tags}.")


class ConfigureCatalog(_CatalogCommand):
    """Show or replace the catalog's rules and teams."""

    name = "configure"
    file = optional("file", "FILE", "the new rules and teams, as YAML or JSON; without it, the present ones are shown")
    team = _TEAM

    def run(self) -> Json:
        from airflow_provider_dgs.catalog.documents import MAX_BYTES

        catalog = self.catalog(self.team)
        if self.file is not None:
            catalog.configure(_document(self.file, MAX_BYTES))
        found = catalog.settings()
        return found.model_dump() | found.model_dump(exclude_defaults=True)

    def show(self, result: Json) -> None:
        import yaml

        print(yaml.safe_dump(result, sort_keys=False, default_flow_style=None), end="")


class ExportCatalog(_CatalogCommand):
    """Write the catalog as JSON."""

    name = "export"
    file = optional("file", "FILE", "the file to write (default: standard output)")

    def run(self) -> Json:
        exported = self.catalog().export()
        if self.file is None or self.file == "-":
            return exported
        write_file(Path(self.file), json.dumps(exported) + "\n")
        return {"file": self.file, "entities": len(exported["entities"])}

    def show(self, result: Json) -> None:
        if "file" in result:
            print(f"Wrote {result['entities']:,} entries to {printable(result['file'])}.")
        else:
            print(json.dumps(result))


class ImportCatalog(_CatalogCommand):
    """Add an export of a catalog, or a list of entries, to this catalog."""

    name = "import"
    file = required("file", "FILE", "the export or the list, as JSON or YAML; - is standard input")
    team = _TEAM

    def run(self) -> Json:
        from airflow_provider_dgs.catalog.exchange import MAX_BYTES

        return self.catalog(self.team).load(_document(self.file, MAX_BYTES)).model_dump()

    def show(self, result: Json) -> None:
        text = "Entries read: {entities:,}. Entries created: {created:,}. Tags and properties changed: {changed:,}."
        print(text.format(**result))


class RemoveEntity(_CatalogCommand):
    """Delete an entity, and all that lies under it, from the catalog. No data is deleted."""

    name = "remove"
    entity = _ENTITY
    team = _TEAM

    def run(self) -> Json:
        return {"removed": self.catalog(self.team).remove(self.entity)}

    def show(self, result: Json) -> None:
        print(f"Entries removed: {result['removed']:,}.")


def _document(name: str, most: int) -> str:
    """Return a file's name for the catalog to read, or for ``-`` the text of standard input."""
    from airflow_provider_dgs.catalog.documents import Text

    return Text(read_text(name, most)) if name == "-" else name


def _print_metadata(found: Json) -> None:
    owners = f"  (owned by {', '.join(found['owners'])})" if found["owners"] else ""
    print(printable(found["entity"] + owners))
    rows = [[each["sort"], _content(each), each["scope"], _origin(each)] for each in found["provenance"]]
    print_table(["What", "Value", "Scope", "From"], rows, if_empty="It has no tags or properties.")
    for warning in found["warnings"]:
        print(f"Warning: {printable(warning)}")


def _content(label: Json) -> str:
    name, value = label["name"], label["value"]
    if isinstance(value, dict):
        return f"{name}: " + ", ".join(f"{field}={each}" for field, each in value.items())
    return str(name) if value is None else f"{name}={value[:100]}{'...' if len(value) > 100 else ''}"


def _origin(label: Json) -> str:
    from airflow_provider_dgs.catalog.views import origin_in_words

    if label["inherited_from"]:
        return f"inherited from {label['inherited_from']}"
    came = origin_in_words(label["how"], label["source"], label["root"], inferred=label["inferred"])
    return came or (label["how"] if label["scope"] == "SYSTEM" else f"{label['who']}, by {label['how']}")


def _print_entries(entries: Sequence[Json]) -> None:
    rows = [[each["entity"], each["properties"].get("type", each["type"]), " ".join(each["tags"])] for each in entries]
    print_table(["Entity", "Type", "Tags"], rows)


def _print_rest(page: Json, flag: str = "--offset") -> None:
    """Say how many entries the page lacks, and with which flag to get them."""
    if len(page["entries"]) < page["total_entries"]:
        print(f"{len(page['entries']):,} of {page['total_entries']:,}." + (f" For more, use {flag}." if flag else ""))


COMMANDS: Commands = [
    CommandGroup(
        "catalog",
        "Tag, search and trace tables, files and fields.\n\n"
        "See docs/guides/catalog.md, docs/guides/templates.md and docs/concepts/lineage.md.",
        [
            TagEntity,
            UntagEntity,
            ShowEntity,
            SearchCatalog,
            ShowLineage,
            ListCatalogChanges,
            ShowCoverage,
            ListProducts,
            ManageTemplates,
            ConfigureCatalog,
            ExportCatalog,
            ImportCatalog,
            RemoveEntity,
        ],
    )
]
