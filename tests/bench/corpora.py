"""The inputs of the benchmarks: seeded, and drawn in random order."""

import random
from pathlib import Path

TEXTS = 200_000
LISTS = 20_000
SPELLINGS = Path(__file__).parent.parent / "vectors" / "spellings.tsv"


def draw_spellings(rng, count, keep=lambda text: True):
    rows = [line.split("\t") for line in SPELLINGS.read_text().splitlines()[1:]]
    texts, weights = zip(*((text, int(n)) for text, n in rows if keep(text)), strict=True)
    return rng.choices(texts, weights, k=count)


def digits(rng, fewest, most):
    length = rng.randint(fewest, most)
    return str(rng.randrange(10 ** (length - 1), 10**length))


def usage(rng, is_cpu):
    return digits(rng, 4, 10) + "n" if is_cpu else digits(rng, 4, 8) + "Ki"


def usage_pairs(rng, count):
    """Nobody adds cpu to memory, and that sum would not fit an int64 on either side."""
    for _ in range(count // 2):
        is_cpu = rng.random() < 0.5
        yield usage(rng, is_cpu)
        yield usage(rng, is_cpu)


def fraction(rng):
    places = rng.choice(["5", "5", "5", "25", "75", "125", "1", "2", "8"])
    return f"{rng.randrange(64)}.{places}{rng.choice(['Mi', 'Gi', 'Gi', 'Ti'])}"


def resource_lists(rng):
    """Yields lists as kubectl writes them: mostly cpu and memory, at times one or two more."""
    cpus = draw_spellings(rng, 1000, lambda text: not text[-1].isupper() and text[-1] != "i")
    sizes = draw_spellings(rng, 1000, lambda text: text[-1].isupper() or text[-1] == "i")
    while True:
        choices = [
            ("cpu", cpus, 0.95),
            ("memory", sizes, 0.95),
            ("ephemeral-storage", sizes, 0.2),
            ("nvidia.com/gpu", ["1", "2", "4"], 0.1),
        ]
        pairs = [
            f"{name}={rng.choice(texts)}" for name, texts, odds in choices if rng.random() < odds
        ]
        if pairs:
            yield ",".join(pairs)


def pod(rng, lists):
    """Each container is its kind's initial (init, sidecar, app) and its requests."""
    kinds = rng.choices("iis", k=rng.choice([0, 0, 1, 2])) + ["a"] * rng.choice([1, 1, 2, 3])
    return " ".join(f"{kind}:{next(lists)}" for kind in kinds)


def write_all(folder, share):
    """Writes that share of each corpus."""
    texts, list_count = round(TEXTS * share), round(LISTS * share)
    rng = random.Random(1)
    lists = resource_lists(rng)
    corpora = {
        "manifest": draw_spellings(rng, texts),
        "metrics": [usage(rng, rng.random() < 0.5) for _ in range(texts)],
        "metrics-pairs": list(usage_pairs(rng, texts)),
        "fraction": [fraction(rng) for _ in range(texts)],
        "big": [digits(rng, 30, 30) for _ in range(texts)],
        "lists": [next(lists) for _ in range(list_count)],
        "pods": [pod(rng, lists) for _ in range(list_count)],
        "nanocores": [digits(rng, 5, 10) + "n" for _ in range(texts)],
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, lines in corpora.items():
        (folder / f"{name}.txt").write_text("".join(line + "\n" for line in lines))
