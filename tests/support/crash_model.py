"""What a target must hold, worked out without the product. A row is (key, name, the load that made it)."""

#: The source on two days. Keys 1 and 3 change hands, 2 and 5 stay, 4 and 6 go, and 7 and 8 come.
OLD = {1: "ann", 2: "bob", 3: "cyd", 4: "dee", 5: "eve", 6: "flo"}
NEW = {1: "gus", 2: "bob", 3: "hal", 5: "eve", 7: "ivy", 8: "joe"}
#: One of each of those pairs.
ERASED = {"ann", "hal", "bob", "flo", "ivy"}
EVERYONE = {*OLD.values(), *NEW.values()}
CHUNK = 3


def rows(people, load):
    return [(key, name, load) for key, name in people.items()]


def written(before, new, mode):
    if mode == "replace":
        return sorted(new)
    if mode == "ids":  # each day adds its rows, and a rerun takes the place of its day's
        return sorted([row for row in before if row[2] == "old"] + new)
    return sorted({row[0]: row for row in before + new}.values())


def partly_written(before, new, mode, *, atomic):
    """Everything that a killed writer may leave."""
    ends = [len(new)] if atomic else range(CHUNK, len(new) + 1, CHUNK)
    return [before] + [written(before, new[:end], mode) for end in ends]


def without(found, names):
    return [row for row in found if row[1] not in names]
