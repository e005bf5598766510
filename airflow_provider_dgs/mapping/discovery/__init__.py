"""Find out where a database has people, and propose the purge DAG for it. Nothing here changes anything."""
