from datetime import timedelta

import pytest

from core import policy
from core.knowledge import articles, products
from core.knowledge.products import Product, Variant
from core.records import now


@pytest.fixture
def change_policy(db):
    return lambda **changes: db.transact(lambda tx: policy.change(tx, "test", **changes))


@pytest.fixture
def publish(db, embedder):
    def publish(id, title, body):
        prepared = articles.Prepared.of(embedder, articles.Draft(id=id, title=title, body=body))
        db.transact(lambda tx: articles.store(tx, prepared, "test"))

    return publish


@pytest.fixture
def catalogue(db):
    sizes = [
        Variant(sku=f"SH-{size}", options=(size,), price=30, in_stock=size != "XL") for size in ("S", "M", "L", "XL")
    ]
    mitts = [Variant(options=(size,), price=11, in_stock=True) for size in ("Small", "Medium", "Large")]
    listed = [
        Product(handle="mitt", title="Oven mitt", option_names=("Size",), variants=mitts),
        Product(handle="shirt", title="Flannel shirt", option_names=("Size",), variants=sizes),
        Product(handle="studs", title="Silver earrings", tags=("Hygiene",), variants=(Variant(sku="ST", price=18),)),
        Product(handle="lamp", title="Desk lamp", variants=(Variant(sku="DL", price=47),)),
    ]
    products.save(db, listed, now() - timedelta(minutes=1), "test")
