"""Keep the catalog from growing with the number of runs."""

from __future__ import annotations

from airflow_provider_dgs.catalog.editor import Editor
from airflow_provider_dgs.catalog.labels import Entry
from airflow_provider_dgs.catalog.names import Names

_OLD_FILES = """path > 'folder=' AND path < 'folder>' AND type = 'file' AND created_at < :before AND NOT EXISTS
                (SELECT 1 FROM dgs_catalog_uses WHERE dataset = dgs_catalog_entities.id AND at >= :before)"""


def prune(editor: Editor) -> None:
    """After ``keep_days``: earlier runs, their lineage, what was said about them, and files that are history."""
    tx = editor.tx
    before = tx.now - editor.settings.keep_days * 86400
    runs = editor.select("path > 'dag=' AND path < 'dag>' AND type = 'run' AND created_at < :before", before=before)
    gone = [entry for run in runs for entry in editor.under(run.entity)] + _old_files(editor, before)
    for entry in gone:
        editor.remove(entry)
    editor.save()
    if gone:
        tx.run("DELETE FROM dgs_catalog_changes WHERE entity IN :ids AND dag_id <> ''", ids={each.id for each in gone})
    if tx.run("DELETE FROM dgs_catalog_uses WHERE latest = 0 AND at < :before", before=before):
        used = "SELECT 1 FROM dgs_catalog_uses u WHERE u.shape = e.shape"
        tx.run(f"DELETE FROM dgs_catalog_edges AS e WHERE NOT EXISTS ({used})")
    tx.run("DELETE FROM dgs_catalog_changes WHERE routine = 1 AND at < :before", before=before)


def _old_files(editor: Editor, before: float) -> list[Entry]:
    """A pipeline may name a new file each day. One stays if it has tracked copies, or a user has described it."""
    if not (files := editor.select(_OLD_FILES, before=before)):
        return []
    naming = Names(editor)
    live = {naming.of(each.location) for each in editor.ledger.copies.holders()}
    wholes = (editor.under(each.entity) for each in files if each.entity not in live)
    return [
        entry for own in wholes if not any(key[0] == "USER" for each in own for key in each.labels) for entry in own
    ]
