"""What the schema tells of a parsed expression: its type, and whether it can be NULL.

A parameter, or a column of a subquery, has no known type and counts as never NULL.
"""

from pglast import ast
from pglast.enums import A_Expr_Kind, BoolExprType, JoinType, NullTestType

from tests.support import schema

NUMBERS = {"int2": "int", "int4": "int", "int8": "int", "numeric": "decimal", "float4": "float", "float8": "float"}
RESULTS = dict.fromkeys(("count", "length", "row_number", "rank", "jsonb_array_length", "octet_length"), "int")
RESULTS |= dict.fromkeys(("extract", "date_part", "random", "ts_rank"), "float") | {"to_tsvector": "tsvector"}
ARITHMETIC = ("+", "-", "*", "/", "%")
STATEMENTS = (ast.SelectStmt, ast.InsertStmt, ast.UpdateStmt, ast.DeleteStmt)


def operator(node):
    return node.name[-1].sval if isinstance(node, ast.A_Expr) else None


def column_name(node):
    return getattr(node.fields[-1], "sval", None) if isinstance(node, ast.ColumnRef) else None


def conjuncts(node):
    if isinstance(node, ast.BoolExpr) and node.boolop == BoolExprType.AND_EXPR:
        return [part for each in node.args for part in conjuncts(each)]
    return [] if node is None else [node]


class Scope:
    """One SELECT, INSERT, UPDATE or DELETE, without those that are nested in it."""

    def __init__(self, statement):
        self.statement = statement
        self.nodes = list(schema.walk(statement, lambda node: node is statement or not isinstance(node, STATEMENTS)))
        self.tables = {_alias(node): schema.tables()[node.relname] for node in self.each(ast.RangeVar)}
        joins = self.each(ast.JoinExpr)
        sides = [join.rarg for join in joins if join.jointype in (JoinType.JOIN_LEFT, JoinType.JOIN_FULL)]
        sides += [join.larg for join in joins if join.jointype in (JoinType.JOIN_RIGHT, JoinType.JOIN_FULL)]
        self._optional = {_alias(node) for node in schema.walk(tuple(sides)) if isinstance(node, ast.RangeVar)}
        self.conditions = conjuncts(getattr(statement, "whereClause", None))

    def each(self, kind):
        return [node for node in self.nodes if isinstance(node, kind)]

    def sorted_by(self, sort):
        """The expression behind an output column's name or number."""
        targets, key = getattr(self.statement, "targetList", None) or (), sort.node
        if isinstance(key, ast.A_Const) and isinstance(key.val, ast.Integer) and targets:
            return targets[key.val.ival - 1].val
        name = column_name(key) if isinstance(key, ast.ColumnRef) and len(key.fields) == 1 else None
        return next((target.val for target in targets if name and target.name == name), key)

    def type_of(self, node):
        """As CockroachDB has it. A literal has none, since it takes that of its neighbour."""
        match node:
            case ast.ColumnRef():
                declared = self._column(node)[1].types.get(column_name(node))
                return NUMBERS.get(declared, declared)
            case ast.TypeCast():
                return NUMBERS.get(schema.type_name(node.typeName), schema.type_name(node.typeName))
            case ast.FuncCall() if node.funcname[-1].sval in ("sum", "avg"):
                return {"int": "decimal"}.get(inner := self.type_of(node.args[0]), inner)
            case ast.FuncCall() if node.funcname[-1].sval in ("min", "max", "abs"):
                return self.type_of(node.args[0])
            case ast.FuncCall():
                return RESULTS.get(node.funcname[-1].sval)
            case ast.CoalesceExpr() | ast.MinMaxExpr():
                return next(filter(None, map(self.type_of, node.args)), None)
            case ast.A_Expr() if operator(node) in ARITHMETIC:
                return self.type_of(node.lexpr) or self.type_of(node.rexpr)
        return None

    def may_be_null(self, node):
        match node:
            case ast.ColumnRef():
                alias, table = self._column(node)
                optional = alias in self._optional or column_name(node) not in table.required
                return alias is not None and optional and not any(_rules_out_null(c, node) for c in self.conditions)
            case ast.CoalesceExpr() | ast.MinMaxExpr() | ast.BoolExpr():
                return (any if isinstance(node, ast.BoolExpr) else all)(map(self.may_be_null, node.args))
            case ast.TypeCast():
                return self.may_be_null(node.arg)
            case ast.FuncCall():
                return node.funcname[-1].sval != "count" and any(map(self.may_be_null, node.args or ()))
            case ast.A_Expr() if node.kind not in (A_Expr_Kind.AEXPR_DISTINCT, A_Expr_Kind.AEXPR_NOT_DISTINCT):
                missing = node.kind == A_Expr_Kind.AEXPR_NULLIF or operator(node) in ("->", "->>")
                return missing or self.may_be_null(node.lexpr) or self.may_be_null(node.rexpr)
        return False

    def _column(self, node):
        aliases = [node.fields[-2].sval] if len(node.fields) > 1 else self.tables
        holders = ((alias, self.tables[alias]) for alias in aliases if alias in self.tables)
        return next((each for each in holders if column_name(node) in each[1].types), (None, schema.Table()))


def _alias(table):
    return table.alias.aliasname if table.alias else table.relname


def _rules_out_null(condition, column):
    if isinstance(condition, ast.NullTest):
        return condition.nulltesttype == NullTestType.IS_NOT_NULL and condition.arg == column
    strict = operator(condition) and condition.kind not in (A_Expr_Kind.AEXPR_DISTINCT, A_Expr_Kind.AEXPR_NOT_DISTINCT)
    return strict and column in (condition.lexpr, condition.rexpr)
