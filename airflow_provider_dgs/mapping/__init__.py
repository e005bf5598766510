"""Work out where a person's rows are in a database, from its references and from a dbt project. No row is changed."""
