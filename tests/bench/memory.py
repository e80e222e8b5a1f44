"""Recall from long histories, and the time that a replay takes."""

import time

from tests.bench import load
from tests.support import conversations, recall


def main():
    with load.sample_shop() as shop:
        hit_5, questions = recall.hit_rate(shop.db, shop.embedder, routine_conversations=475)
        load.report("recall", messages_per_customer=1000, questions=questions, hit_5=hit_5)
        conversations.open_shop(shop)
        began = time.perf_counter()
        turns = sum(len(conversations.play(shop, talk)) for talk in conversations.ALL.values())
        each = (time.perf_counter() - began) * 1000 / turns
        load.report("replay", conversations=len(conversations.ALL), turns=turns, ms_per_turn=each)


if __name__ == "__main__":
    main()
