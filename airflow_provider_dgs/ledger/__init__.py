"""The ledger's database. Other packages use it through ``ledger.Ledger``, and import only that and its value types.

The methods of a ``LedgerPart`` are the face. Functions that take a ``Tx`` are steps for the ledger's own use.
"""
