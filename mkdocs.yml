# `mkdocs build` writes the manual to build/site, where it can be read from disk. It asks no other host for anything.
site_name: airflow-provider-dgs
site_description: Track every record through Apache Airflow DAGs, revoke it, and delete every copy.
site_dir: build/site
strict: true

# The one list of the manual's pages. scripts/reference.py copies it into the README.
nav:
  - Home: index.md
  - Start:
      - Govern a warehouse: start/warehouse.md
      - Track rows through a DAG: start/tutorial.md
      - Converting a DAG: start/converting.md
      - Testing: start/testing.md
      - Production: start/production.md
  - Guides:
      - Erasing people:
          - Erasure: guides/erasure.md
          - The inspection: guides/inspection.md
          - Inspecting files: guides/inspecting-files.md
          - Certificates: guides/certificates.md
          - Blanking: guides/blanking.md
          - Legal holds: guides/holds.md
      - Handling requests:
          - The UI and the REST API: guides/ui.md
          - Batches: guides/batches.md
          - Waiting and withdrawing: guides/waiting.md
          - Access requests: guides/access-requests.md
          - Notifications: guides/notifications.md
          - Reports and traces: guides/reports.md
          - Redacting a text: guides/redaction.md
      - Purging untracked data:
          - The purger: guides/purge.md
          - Discovery: guides/discovery.md
          - Following references: guides/references.md
          - Purging tables: guides/purge-tables.md
          - Purging files: guides/purge-files.md
          - Id tables, policies and backups: guides/purge-jobs.md
          - dbt projects: guides/dbt.md
          - Retention: guides/retention.md
      - Tracking rows:
          - Pipelines: guides/pipelines.md
          - Tracking an operator: guides/track.md
          - Deletions at the source: guides/source-deletes.md
          - Filters: guides/filters.md
          - Custodians: guides/custodians.md
      - Other stores:
          - Files: guides/files.md
          - Delta Lake and Iceberg: guides/lakehouse.md
          - MongoDB: guides/mongodb.md
          - Any other system: guides/services.md
      - Knowing your data:
          - The catalog: guides/catalog.md
          - The coverage report: guides/coverage.md
          - Tag templates: guides/templates.md
          - Detecting personal data: guides/detection.md
          - Quality rules: guides/quality.md
          - Access by tags: guides/access.md
          - Data products: guides/products.md
      - Running it:
          - Operations: guides/operations.md
          - Managed Airflow: guides/managed-airflow.md
          - Moved and dropped resources: guides/rebinding.md
          - After restoring a backup: guides/recheck.md
          - Purging a context: guides/purging-a-context.md
          - Moving the ledger: guides/moving.md
          - Upgrading: guides/upgrading.md
  - Concepts:
      - Guarantees: concepts/guarantees.md
      - The ledger: concepts/ledger.md
      - Identity: concepts/identity.md
      - Whose row it is: concepts/ownership.md
      - Stores: concepts/stores.md
      - Field lineage: concepts/lineage.md
      - Architecture: concepts/architecture.md
      - Coming from DataShyft: concepts/datashyft.md
  - Reference:
      - Operators: reference/operators.md
      - Resources: reference/resources.md
      - The hook: reference/hook.md
      - Commands: reference/commands.md
      - Connection and settings: reference/configuration.md
      - SQL engines: reference/sql-engines.md
      - Formats: reference/formats.md
      - Limits: reference/limits.md
      - What is not supported: reference/unsupported.md
      - Compatibility: reference/compatibility.md
      - Figures: reference/figures.md
      - Glossary: reference/glossary.md
      - Development: reference/development.md
      - Changelog: repository/CHANGELOG.md

# The hook makes pages under repository/ of the files outside docs/ that the manual links to.
hooks:
  - scripts/site_links.py
not_in_nav: /repository/

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: material
  font: false
  icon:
    logo: material/shield-check
  palette:
    primary: teal
    accent: teal
  features:
    - content.code.copy
    - navigation.footer
    - navigation.sections
    - navigation.tabs
    - search.highlight

plugins:
  - search
  - offline

extra:
  # Without a script of this name, the offline plug-in would link to one on another host.
  polyfills:
    - assets/iframe-worker.js
extra_css:
  - assets/manual.css

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true
      toc_depth: 3
