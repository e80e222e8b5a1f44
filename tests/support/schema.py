"""The tables and indexes that the migrations declare, read without a database."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache

from pglast import ast, parse_sql
from pglast.enums import AlterTableType, ConstrType

from core.db import migrate

KEYS = (ConstrType.CONSTR_PRIMARY, ConstrType.CONSTR_UNIQUE)


@dataclass
class Table:
    types: dict = field(default_factory=dict)
    required: set = field(default_factory=set)
    primary_key: tuple = ()
    unique: list = field(default_factory=list)
    """Each unique index, as its columns and its predicate."""
    vector_index: tuple = ()
    """On CockroachDB: the prefix columns and then the vector."""


def walk(node, into=lambda node: True):
    """A node and all below it. What `into` rejects is yielded but not entered."""
    if isinstance(node, tuple):
        for each in node:
            yield from walk(each, into)
    elif isinstance(node, ast.Node):
        yield node
        if into(node):
            for name in node:
                yield from walk(getattr(node, name), into)


def type_name(node):
    return node.names[-1].sval


def declare(table, element):
    """Add a column or a constraint."""
    column = element.colname if isinstance(element, ast.ColumnDef) else None
    if column:
        table.types[column] = type_name(element.typeName)
    for constraint in (element.constraints or ()) if column else [element]:
        columns = (column,) if column else tuple(key.sval for key in constraint.keys or ())
        if constraint.contype in (ConstrType.CONSTR_NOTNULL, ConstrType.CONSTR_PRIMARY):
            table.required.update(columns)
        if constraint.contype == ConstrType.CONSTR_PRIMARY:
            table.primary_key = columns
        if constraint.contype in KEYS:
            table.unique.append((set(columns), None))


def table_of(statement):
    table = Table()
    for element in statement.tableElts or ():
        declare(table, element)
    return table


def alter(table, command):
    match command.subtype:
        case AlterTableType.AT_AddColumn | AlterTableType.AT_AddConstraint:
            declare(table, command.def_)
        case AlterTableType.AT_DropColumn:
            del table.types[command.name]
            table.required.discard(command.name)
        case AlterTableType.AT_SetNotNull:
            table.required.add(command.name)
        case AlterTableType.AT_DropNotNull:
            table.required.discard(command.name)
        case AlterTableType.AT_AlterColumnType:
            table.types[command.name] = type_name(command.def_.typeName)


@cache
def tables():
    found = defaultdict(Table)
    for sql in (migrate.PROGRESS, *(sql for _, sql in migrate.steps(cockroach=True))):
        statement = parse_sql(re.sub(r"VECTOR (INDEX .* ON \w+)", r"\1 USING hnsw", sql))[0].stmt
        if isinstance(statement, ast.CreateStmt):
            found[statement.relation.relname] = table_of(statement)
        elif isinstance(statement, ast.AlterTableStmt):
            for command in statement.cmds:
                alter(found[statement.relation.relname], command)
        elif isinstance(statement, ast.DropStmt):
            found.pop(statement.objects[0][-1].sval, None)
        elif isinstance(statement, ast.IndexStmt):
            table = found[statement.relation.relname]
            if statement.unique:
                table.unique.append(({column.name for column in statement.indexParams}, statement.whereClause))
            if statement.accessMethod == "hnsw":
                table.vector_index = statement.indexParams
    return found
