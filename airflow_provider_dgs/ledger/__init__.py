"""The DGS database: active tables and history."""
