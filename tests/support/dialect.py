"""Constructs that CockroachDB or PostgreSQL lacks. Every statement that the suite executes is checked against them."""

import re
from functools import cache

from tests.support import structure

PATTERNS = {
    "notify": r"^\s*(LISTEN|UNLISTEN|NOTIFY)\b|\bpg_notify\s*\(",
    "advisory": r"\bpg_(try_)?advisory_\w+\s*\(",
    "fts-function": r"\b(websearch_to_tsquery|ts_rank_cd|setweight|tsquery_phrase|ts_headline|ts_rewrite|ts_delete|array_to_tsvector|numnode|querytree|strip)\s*\(|\breg(config|dictionary)\b|\bTEXT\s+SEARCH\b",  # noqa: E501
    "fts-operator": r"\b(to_tsvector|\w*to_tsquery)\s*\((?:[^()]|\([^()]*\))*\)\s*(\|\||&&|<->|@>|<@)|!!",
    "fts-no-config": r"\b(to_tsvector|\w*to_tsquery)\s*\((?!\s*''\s*,)",
    "trigram": r"\b(strict_)?word_similarity\s*\(|<%|%>|<<->|<->>",
    "pgvector-only": r"\b(halfvec|sparsevec|ivfflat|vector_l1_ops|bit_(hamming|jaccard)_ops|ef_construction|hnsw\.\w)|<\+>|<~>",  # noqa: E501
    "knn-bound-limit": r"(<=>|<->|<#>)(?:(?!\bLIMIT\b).)*\bLIMIT\s+\$\d",
    "knn-order": r"\bORDER\s+BY\s+[\w.]+\s*(<=>|<->|<#>)\s*\$\d+(::vector)?\s*(ASC\s*)?(,|DESC\b|NULLS\b)",
    "knn-null-filter": r"\bembedding\s+IS\s+NOT\s+NULL\b.*(<=>|<->|<#>)",
    "int-or-serial": r"\b(INT|INTEGER|(SMALL|BIG)?SERIAL[248]?)\b",
    "sequence": r"\bCREATE\s+SEQUENCE\b|\bnextval\s*\(|\bAS\s+IDENTITY\b",
    "type": r"\b(CREATE\s+DOMAIN|(int[48]|num|ts|tstz|date)(multi)?range|hstore|cidr|xml)\b|\[\]\s*\[\]",
    "deferrable": r"(?<!NOT )\bDEFERRABLE\b|\bINITIALLY\s+DEFERRED\b",
    "grouping": r"\bGROUPING\s+SETS\b|\b(ROLLUP|CUBE)\s*\(",
    "pg-only": r"\bMERGE\s+INTO\b|\bNULLS\s+NOT\s+DISTINCT\b|\bEXCLUDE\s+USING\b|\bTABLESAMPLE\b|\b(date_bin|make_interval|json_table)\s*\(|\w\s*=>|\b(ctid|xmin|xmax)\b|\bUSING\s+(brin|spgist)\b|\bPARTITION\s+OF\b",  # noqa: E501
    "procedural": r"\bCREATE\s+(OR\s+REPLACE\s+)?(TRIGGER|FUNCTION|PROCEDURE|RULE)\b|^\s*(DO|LOCK|VACUUM|DECLARE)\b|\b(TEMP|TEMPORARY|UNLOGGED)\s+TABLE\b",  # noqa: E501
    "extension": r"""\bCREATE\s+EXTENSION\s+(?!(IF\s+NOT\s+EXISTS\s+)?"?(vector|pg_trgm)\b)""",
    "conflict-expr": r"\bON\s+CONFLICT\s*\([^)]*\(",
    "alter-type": r"\bALTER\s+(COLUMN\s+)?\w+\s+(SET\s+DATA\s+)?TYPE\b",
    "untyped-parameter": r"\b(substr|substring|left|length|strpos|md5)\(\s*\$1\s*[,)]|\bconcat\(([^()]*,)?\s*\$1\s*[,)]",  # noqa: E501
    "array-subquery": r"\bANY\s*\(\s*ARRAY\s*\(",
    "star": r"\b(SELECT|RETURNING)\s+(\w+\.)?\*",
    "percentile-cast": r"\bpercentile_cont\s*\([^)]*\)\s*WITHIN\s+GROUP\s*\((?!(?:[^()]|\((?:[^()]|\([^()]*\))*\))*::float8\s*\))",  # noqa: E501
    "crdb-only": r"^\s*UPSERT\b|\b(VECTOR|INVERTED)\s+INDEX\b|\bUSING\s+(HASH|cspann)\b|\bAS\s+OF\s+SYSTEM\s+TIME\b|\b(STRING|BYTES|STORING|FAMILY|unique_rowid|crdb_internal)\b|\bttl_(expir\w+|job_cron)\s*=|:::|//",  # noqa: E501
}


def bare(sql):
    return numbered(re.sub(r"--[^\n]*|'(?:[^']|'')*'", lambda match: "''" if match[0].startswith("'") else "", sql))


def numbered(sql):
    return re.sub(r"%%|%(?:\(\w+\))?s", lambda match: "%" if match[0] == "%%" else "$1", sql)


@cache
def faults(sql, in_transaction=False):
    only_cockroach = "-- only: cockroach" in sql
    exempt = {"crdb-only"} if only_cockroach else {"pgvector-only"} if "-- only: postgres" in sql else ()
    text = bare(sql)
    found = {name for name, rule in PATTERNS.items() if name not in exempt and re.search(rule, text, re.I | re.S)}
    return sorted(found if only_cockroach else found | structure.faults(numbered(sql), in_transaction))
