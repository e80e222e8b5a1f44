"""Whether turns slow down as the shop grows, and whether the process grows as it works."""

import sys

from tests.bench import load

SMALL, LARGE = 1_000, 100_000


def main(soak):
    with load.sample_shop() as shop:
        p95 = {}
        for first, last in ((0, SMALL), (SMALL, LARGE)):
            load.populate(shop, first, last)
            with load.serving(shop) as server:
                load.turns([server], last, 100)
                figures = load.turns([server], last, 1000)
                load.report("scale", customers=last, messages=last * 10, **figures)
                p95[last] = figures["p95_ms"]
        load.report("scale", p95_growth=p95[LARGE] / p95[SMALL])
        with load.serving(shop) as server:
            sizes = []
            for _ in range(10):
                load.turns([server], LARGE, soak // 10, 4)
                sizes.append(round(load.memory_mb(server)))
            load.report("soak", turns=soak, rss_mb_after_each_tenth=sizes)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 50_000)
