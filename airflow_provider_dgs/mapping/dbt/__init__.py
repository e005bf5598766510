"""Find the identifiers in all that a dbt project builds, from its manifest and the database. It never imports dbt."""
