"""Short ways to make requests and to read their certificates."""

from airflow_provider_dgs.erasure.certificates import issuing
from airflow_provider_dgs.erasure.certificates.figures import _FATES
from airflow_provider_dgs.erasure.inspection import decisions
from airflow_provider_dgs.erasure.inspection.passes import inspect_requests

ADA, KIT, SAM = "ada@example.test", "kit@example.test", "sam@example.test"


def load(rig, *targets, emails=(ADA, KIT, SAM), **options):
    """Read the shop's `people`, which the first call fills with ids from 1, and write them. Returns the handle."""
    if not rig.shop.has_table("people"):
        rows = ", ".join(f"({number}, '{email}')" for number, email in enumerate(emails, 1))
        rig.shop.run("CREATE TABLE people (id int PRIMARY KEY, email text)", f"INSERT INTO people VALUES {rows}")
    options = {"subjects": {"email": "email", "customer": "id"}, "identifies": ["email", "customer"], **options}
    handle = rig.read("people", **options)
    for number, target in enumerate(targets):
        rig.write(handle, target, task=f"write{number}")
    return handle


def ask(rig, email=KIT, **terms):
    return rig.ledger().erase({"email": email}, **terms).id


def maintain(rig):
    """All of maintenance, down to pruning what it has just deleted."""
    rig.delete()
    rig.prune()


def inspect(rig):
    """The step of maintenance without which no request closes."""
    inspect_requests(rig.work("prune"))


def certify(rig, request):
    """Inspect the stores, if the request is ready for that, and issue its certificate."""
    inspect(rig)
    return issuing.of_request(rig.core, request)


def accept_findings(rig):
    """For a test about something else, whose tables have the person on purpose."""
    inspect(rig)
    for finding in decisions.listed(rig.core):
        decisions.accept(rig.core, finding.id, "test", "It is not what this is about", always=True)


def verdict(certificate):
    """The outcome, and the counts of what remains and of the exceptions."""
    listed = [*certificate["remaining"], *certificate["exceptions"]]
    return certificate["outcome"], {entry["kind"]: entry["count"] for entry in listed}


def fates(certificate):
    """By the last part of each resource's name, the counts that are not zero."""
    return {
        entry["resource"].rpartition(":")[2].rpartition(".")[2]: {
            fate: entry[fate] for fate in (*_FATES, "moved", "restored") if entry[fate]
        }
        for entry in certificate["resources"]
    }


def listed(rig):
    """The states of the requests that are not closed, by id, after any inspection that is due."""
    inspect(rig)
    return {request.id: request.state for request in rig.core.progress.listing(closed=False)}
