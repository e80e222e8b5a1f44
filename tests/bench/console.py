"""Every page of the console, over HTTP from a real `serve`, in a shop with 100,000 conversations."""

import re
import statistics
import sys
import time
from functools import partial
from uuid import uuid4

from bot.console import app, policy_form
from bot.demo import sample
from bot.parts import privacy
from core import identities, policy
from core.agent.turns import Citation, Trace
from core.conversations import attachments
from core.learning import drafts, tallies
from core.records import now
from tests.bench.load import report, sample_shop, serving
from tests.support.console import Staffer, invite

REPEATS = 7
NOT_PAGES = ("/console", "/console/", "/console/sign-in", "/console/enter/{token}", "/console/audit/ledger.csv")

# Conversation n is n / 100,000 of 180 days old. The latest 2,000 are unresolved, one in 7 has a refund, and one
# in 10 was answered from the same article.
EACH = """FROM (SELECT n, md5('c' || n)::uuid AS customer, md5('k' || n)::uuid AS kase,
    'c' || n || '@example.org' AS email, now() - n * interval '180 days' / %(count)s AS t,
    (ARRAY['email', 'chat', 'slack'])[n %% 3 + 1] AS channel,
    CASE WHEN n > 2000 THEN 'resolved' ELSE (ARRAY['open', 'open', 'waiting', 'owned'])[n %% 4 + 1] END AS state
    FROM generate_series(1, %(count)s::int4) n) AS each"""
STATEMENTS = (
    f"""INSERT INTO customers (id, email, name, crm, created_at)
        SELECT customer, email, (%(names)s::text[])[n %% cardinality(%(names)s::text[]) + 1], '{{}}', t {EACH}""",
    f"INSERT INTO identities (handle, customer_id, origin_id) SELECT 'email:' || email, customer, customer {EACH}",
    f"""INSERT INTO orders (number, email, placed_at, record) SELECT 100000 + n, email, t,
        %(order)s::jsonb || jsonb_build_object('number', (100000 + n)::text, 'email', email,
            'name', (%(names)s::text[])[n %% cardinality(%(names)s::text[]) + 1]) {EACH}""",
    f"""INSERT INTO cases (id, customer_id, handle, channel, state, topic, category, order_number, priority, reason,
        owner, owner_name, checkpoint, resolved_by, confirmed, reopenings, repeated, opened_at, updated_at,
        escalated_at, resolved_at)
        SELECT kase, customer, 'email:' || email, channel, state, 'refund', 'billing', 100000 + n, n %% 60, 'human',
        'lead@shop.example', 'Lea', '{{}}', 'agent', n %% 2 = 0, 0, n %% 9 = 0, t, t,
        CASE WHEN state IN ('waiting', 'owned') THEN t END, CASE WHEN state = 'resolved' THEN t END {EACH}""",
    f"""INSERT INTO messages
        (id, customer_id, handle, case_id, turn_id, channel, role, text, proven, state, route, tokens, at)
        SELECT md5(n || 'm' || m)::uuid, customer, 'email:' || email, kase, md5(n || 't' || m / 2)::uuid, channel,
        (ARRAY['customer', 'agent'])[m %% 2 + 1], 'The kettle came with a cracked lid, and I would like my money back.'
        || CASE WHEN m = 0 THEN ' Parcel ' || n ELSE '' END,
        true, (ARRAY['read', 'sent'])[m %% 2 + 1], '{{}}', '[]', t + m * interval '1 second'
        {EACH}, generate_series(0, CASE WHEN n = 2 THEN 499 ELSE 3 END) m""",
    f"""INSERT INTO turns (id, customer_id, case_id, message_id, reply_id, channel, intent, outcome, reason, angry,
        sources, trace, at) SELECT md5(n || 't' || m)::uuid, customer, kase, md5(n || 'm' || 2 * m)::uuid,
        md5(n || 'm' || 2 * m + 1)::uuid, channel, 'refund', 'answered', 'article', false,
        CASE WHEN n %% 10 = 0 AND m = 0 THEN '["refunds"]' ELSE '[]' END::jsonb, %(trace)s::jsonb, t
        {EACH}, generate_series(0, CASE WHEN n = 2 THEN 249 ELSE 1 END) m""",
    f"""INSERT INTO actions (id, customer_id, case_id, kind, order_number, amount, currency, lines, cause, state, rule,
        proven, manual, chased, created_at) SELECT md5('a' || n)::uuid, customer, kase, 'refund', 100000 + n, 42, 'USD',
        '[{{"item": 0, "quantity": 1}}]', 'damaged', CASE WHEN n < 1000 THEN 'proposed' ELSE 'done' END, 'order_limit',
        true, false, 0, t {EACH} WHERE n %% 7 = 2""",
    f"""UPDATE cases SET tags = '["trade"]' WHERE id IN (SELECT kase {EACH} WHERE n %% 5 = 0)""",
    f"""INSERT INTO audit (chain, seq, at, event, actor, digest, hash)
        SELECT customer, seq, t, 'turn', 'agent', '', '' {EACH}, generate_series(1, 2) seq""",
)


def populate(shop, count):
    """Returns the ids that the routes need."""
    db, people = shop.db, sample.shop()
    values = {
        "count": count,
        "names": [f"{first} {last}" for first in people["first_names"] for last in people["last_names"]],
        "order": sample.order("1", "A", "-", [["Enamel kettle", 1]], 8, shipped=6, delivered=3).model_dump_json(),
        "trace": Trace(procedure="refund", citations=(Citation(article="refunds", version=1),)).model_dump_json(),
    }
    with db.connection() as connection:
        for statement in STATEMENTS:
            connection.execute(statement, values)
        connection.execute("VACUUM ANALYZE")
    tallies.roll_up(db)

    [(customer, case, message)] = db.tuples("SELECT customer_id, case_id, id FROM messages WHERE id = md5('2m0')::uuid")
    draft = drafts.Stored(id=uuid4(), kind="new", written_by="staff", parts=2, created_at=now())
    photo = attachments.Upload(name="lid.png", media_type="image/png", content=bytes(2_000_000))
    db.transact(partial(drafts.write, stored=draft, parts=[(message, "Do you sharpen knives?"), (message, "We do.")]))
    db.transact(partial(attachments.add, message_id=message, upload=photo))
    db.value(
        """INSERT INTO mails (key, kind, message_id, customer_id, address, thread, subject, rounds, at, original)
        VALUES ('k', 'customer', %s, %s, '', '', '', 0, now(), 'Subject: Lid') RETURNING key""",
        [message, customer],
    )
    return {
        "action": db.value("SELECT id FROM actions WHERE state = 'proposed' LIMIT 1"),
        "customer": customer,
        "case": case,
        "message": message,
        "draft": draft.id,
        "attachment": db.value("SELECT id FROM attachments"),
        "receipt": privacy.erase(shop, identities.find(db, "email:c3@example.org").id, "bench").id,
        "article": "refunds",
        "version": 1,
        "name": "console.css",
    }


def requests(lead, ids, count):
    """Each GET route, then the heaviest forms of some. The case is the one with 500 messages."""
    for page in app.PAGES:
        if page.method == "GET" and page.path not in NOT_PAGES:
            route = page.path.removeprefix("/console")
            yield route, partial(lead.get, re.sub(r"\{(\w+)[^}]*\}", lambda name: str(ids[name[1]]), route))
    for path in (
        *(f"/queue?view={view}" for view in ("mine", "team", "agent", "resolved")),
        f"/queue?view=resolved&page={count // 50}",
        *(
            f"/search?q={text}"
            for text in ("e", "kim", "c77@example.org", "100077", "nobody at all", "cracked lid", "UK99999")
        ),
        *(f"/search?q={text}" for text in ("parcel 17", "parcel 70001", "kettle 777", "kettle&page=20")),
        *(f"/queue?view={view}" for view in ("resolved&tag=trade", "resolved&tag=none", "resolved&channel=api")),
        *(f"/approvals?view={view}" for view in ("returns", "ledger")),
        "/dashboard?days=90",
        "/knowledge/try?q=Can I send a gift back?",
    ):
        yield path, partial(lead.get, path)
    form = dict(policy_form.filled(policy.Policy())) | {"version": 0, "order0": "20", "draft_only": "on"}
    yield "/policy/preview", partial(lead.post, "/policy/preview", **form)


def milliseconds(request):
    began = time.perf_counter()
    response = request()
    assert response.status_code == 200, response.url
    return (time.perf_counter() - began) * 1000


def main(count):
    with sample_shop() as shop:
        ids = populate(shop, count)
        with serving(shop, "--role", "web") as server:
            lead, link, medians = Staffer(server.url), invite(shop.db, server.url, "lead"), {}
            report("console.load", first_request_ms=milliseconds(partial(lead.get, link)))
            lead.enter(link)
            for name, request in requests(lead, ids, count):
                first, *later = (milliseconds(request) for _ in range(REPEATS + 1))
                medians[name] = statistics.median(later)
                report("console.page", page=name, first_ms=first, p50_ms=medians[name], max_ms=max(later))
            slowest = max(medians, key=medians.get)
            report("console", conversations=count, pages=len(medians), slowest=slowest, p50_ms=medians[slowest])


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100_000)
