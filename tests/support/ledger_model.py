"""The ledger's rules on plain dicts and sets: no queues, indexes or shortcuts."""

from dataclasses import dataclass, field

GONE = ("REVOKED", "DELETED")


@dataclass
class Item:
    context: str
    parents: frozenset
    subjects: frozenset = frozenset()
    identifying: frozenset = frozenset()
    due: bool = False
    status: str = "REGISTERED"
    marked: bool = False
    staged: bool = False
    spendable: bool = False


@dataclass
class Request:
    asked: tuple
    subjects: set = field(default_factory=set)
    lifted: set = field(default_factory=set)


@dataclass
class Model:
    items: dict = field(default_factory=dict)
    #: The target table: key to (item, value).
    rows: dict = field(default_factory=dict)
    requests: list = field(default_factory=list)
    #: The sets of subjects that some item has shown to be one person's. Nobody shares a value here.
    links: set = field(default_factory=set)

    def is_live(self, id_):
        return id_ in self.items and self.items[id_].status not in GONE

    def has_copy(self, id_):
        return any(holder == id_ for holder, _ in self.rows.values())

    def children(self, id_):
        return [child for child, item in self.items.items() if id_ in item.parents]

    def where(self, context, status=None):
        found = self.items.items()
        return [id_ for id_, item in found if context in (None, item.context) and status in (None, item.status)]

    def statuses(self):
        return {
            id_: "STORED" if item.status == "REGISTERED" and self.has_copy(id_) else item.status
            for id_, item in self.items.items()
        }

    def register(self, id_, item, retain):
        self.links.add(item.identifying)
        self.follow_links()
        suppressed = any(item.subjects & request.subjects for request in self.requests)
        item.marked = suppressed or any(self.items[parent].marked for parent in item.parents)
        item.status = "RETAINED" if retain else "REVOKED" if item.marked else "REGISTERED"
        self.items[id_] = item

    def cascade(self, ids):
        for id_ in ids:
            item = self.items[id_]
            item.marked = True
            if item.status == "REGISTERED":
                item.status = "REVOKED"
            self.cascade(self.children(id_))

    def may_set(self, id_, status):
        refused = {"REVOKED": (), "RETAINED": GONE, "DELETED": ("RETAINED",)}[status]
        return id_ in self.items and self.items[id_].status not in refused

    def set_status(self, id_, status):
        item = self.items[id_]
        if status == "REVOKED":
            item.status = "DELETED" if item.status == "DELETED" else "REVOKED"
            self.cascade([id_])
        elif status == "RETAINED":
            item.status, item.spendable = status, False
        else:  # the row stays, but is no one's copy
            item.status = status
            self.rows = {key: (None if holder == id_ else holder, value) for key, (holder, value) in self.rows.items()}

    def same_person(self, subjects, lifted=frozenset()):
        found = set(subjects).union(*(link for link in self.links if link & set(subjects))) - lifted
        return found if found == set(subjects) else self.same_person(found, lifted)

    def follow_links(self):
        for request in self.requests:
            gained = self.same_person({request.asked}, request.lifted) - request.subjects
            request.subjects |= gained
            self.cascade([id_ for id_, item in self.items.items() if item.subjects & gained])

    def erase(self, subject):
        self.requests.append(Request(subject))
        self.follow_links()

    def lift(self, subject):
        self.requests = [request for request in self.requests if request.asked != subject]
        for request in (each for each in self.requests if subject in each.subjects):
            request.subjects.remove(subject)
            request.lifted.add(subject)

    def expire(self, context):
        self.cascade([id_ for id_ in self.where(context) if self.items[id_].due])

    def revoked_items(self, context):
        self.expire(context)
        for id_ in self.where(context, "REVOKED"):
            if not self.has_copy(id_):
                self.items[id_].status = "DELETED"
        return self.where(context, "REVOKED")

    def delete(self):
        revoked = self.revoked_items(None)
        self.rows = {key: row for key, row in self.rows.items() if row[0] not in revoked}
        self.revoked_items(None)

    def write(self, id_, key, value):
        if self.is_live(id_):
            earlier, _ = self.rows.get(key, (None, None))
            if earlier is not None and self.items[earlier].status == "RETAINED":
                self.items[earlier].spendable = True
            self.rows[key] = id_, value

    def expire_staging(self):
        for item in self.items.values():
            item.staged = False

    def prune(self, context, *, delay_is_over):
        newest_first = sorted(self.where(context), reverse=True)  # so children come before their parents
        for id_ in newest_first:
            item = self.items[id_]
            childless = all(self.items[child].status == "DELETED" for child in self.children(id_))
            if item.spendable and self.is_live(id_) and childless and not (item.staged or self.has_copy(id_)):
                item.status = "DELETED"
        for id_ in newest_first:
            if delay_is_over and self.items[id_].status == "DELETED" and not self.children(id_):
                del self.items[id_]
        live = set().union(*(each.subjects for each in [*self.items.values(), *self.requests]))
        self.links = {link for link in self.links if self.same_person(link) & live}
