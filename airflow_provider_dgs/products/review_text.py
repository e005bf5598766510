"""What a product's reviewer is shown, as Markdown."""

from __future__ import annotations

import re
from collections.abc import Sequence

from airflow_provider_dgs.catalog import products
from airflow_provider_dgs.catalog.entries import Entries, Entry
from airflow_provider_dgs.products.enrichment import ID_FLAG, RESOURCE, STANDARDIZATION

_SHOWN = 50
_COLUMNS = ("Resource", "Rows", "MB", "Sensitivity", "Global ids", "Standardized", "Tracked")


def subject(product: Entry) -> str:
    name = product.template_values(products.TEMPLATE).get("data_product_name") or product.entity.name
    return f"Launch the data product {' '.join(str(name).split())[:200]}?"


def body(entries: Entries, product: Entry, datasets: Sequence[Entry], remarks: Sequence[str]) -> str:
    values = product.template_values(products.TEMPLATE)
    owners = ", ".join(dict.fromkeys(str(values[name]) for name in values if name.endswith("_owner")))
    whose = f", of {_code(owners)}" if owners else ""
    rows = [_COLUMNS, ["---"] * len(_COLUMNS), *(_row(entries, product, each) for each in datasets[:_SHOWN])]
    parts = [
        f"{_code(product.entity)}{whose}. Approval shows its metadata to consumers.",
        _retention(values.get(products.PERIOD, "none")),
        "\n".join(f"| {' | '.join(row)} |" for row in rows),
        f"And {len(datasets) - _SHOWN:,} more." if len(datasets) > _SHOWN else "",
        "\n".join(f"- {_code(each)}" for each in remarks[:_SHOWN]),
        "You can correct these tags under Governance, in the catalog, before you answer.",
    ]
    return "\n\n".join(filter(None, parts))


def _retention(period: str) -> str:
    if products.seconds_in(period) is None:
        return "It has no retention period."
    return (
        f"**Its tracked rows will be deleted after {period.replace('_', ' ')}, with their other copies and all that "
        "was derived from them.** For the rows that are there, a new or shorter period counts from your approval. "
        "**Untracked rows go as soon as they are that old, if their purge target has an expiry_field and no "
        "expires_in.** Other rows that are not tracked stay."
    )


def _row(entries: Entries, product: Entry, dataset: Entry) -> list[str]:
    values, fields = dataset.template_values(RESOURCE), entries.fields_of(dataset.entity)
    degrees = {each.entity.name: each.template_values(STANDARDIZATION).get("degree") for each in fields}
    return [
        _cell(products.name_in(product.entity, dataset.entity)),
        _number(values.get("num_records"), ",.0f"),
        _number(values.get("size"), ",.2f"),
        _cell(values.get("data_sensitivity", "not known")),
        ", ".join(_cell(name.removeprefix(ID_FLAG)) for name in values if name.startswith(ID_FLAG) and values[name]),
        ", ".join(f"{_cell(name)} {_number(degree, '.1%')}" for name, degree in degrees.items() if degree is not None),
        "yes" if any(each.fact("tracked") for each in fields) else "no",
    ]


def _number(value: object, form: str) -> str:
    return format(value, form) if isinstance(value, (int, float)) else ""


def _code(value: object) -> str:
    """Quote a value as a code span, the only place in Markdown where an address does not become a hyperlink."""
    text = " ".join(str(value).split())[:500]
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}"


def _cell(value: object) -> str:
    return _code(str(value).replace("|", "\N{BROKEN BAR}"))
