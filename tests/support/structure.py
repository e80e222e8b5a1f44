"""The rules of the shared dialect that need a parse tree. Each yields the names of the faults that it finds."""

from pglast import ast, parse_sql
from pglast.enums import OnConflictAction, SortByNulls
from pglast.parser import ParseError

from tests.support import schema
from tests.support.expressions import ARITHMETIC, NUMBERS, STATEMENTS, Scope, column_name, conjuncts, operator

DISTANCES = {"<=>": "vector_cosine_ops", "<->": "vector_l2_ops", "<#>": "vector_ip_ops"}
DDL = (ast.CreateStmt, ast.IndexStmt, ast.AlterTableStmt, ast.DropStmt, ast.CreateExtensionStmt, ast.RenameStmt)


def faults(sql, in_transaction):
    """`sql` has numbered parameters. `-- exact scan` exempts a vector search that is meant to use no index."""
    try:
        statements = tuple(raw.stmt for raw in parse_sql(sql))
    except ParseError:
        return {"not-postgres"}  # such as LIMIT on a DELETE
    found = set()
    if any(isinstance(each, DDL) for each in statements) and (in_transaction or len(statements) > 1):
        found.add("ddl-not-alone")
    for statement in statements:
        scopes = [Scope(node) for node in schema.walk(statement) if isinstance(node, STATEMENTS)]
        found.update(_two_writes(scopes), _new_table(statement), _new_index(statement, "-- only: postgres" in sql))
        for scope in scopes:
            found.update(_null_order(scope), _numbers(scope), _text_search(scope), _conflict(scope.statement))
            found.update(() if "-- exact scan" in sql else _vector_search(scope))
    return found


def _two_writes(scopes):
    writes = [scope.statement for scope in scopes if not isinstance(scope.statement, ast.SelectStmt)]
    tables = [write.relation.relname for write in writes]
    for write in writes:
        plain_insert = isinstance(write, ast.InsertStmt) and not write.onConflictClause
        if not plain_insert and tables.count(write.relation.relname) > 1:
            yield "two-writes"


def _vector_search(scope):
    select = scope.statement
    distance = scope.sorted_by(select.sortClause[0]) if getattr(select, "sortClause", None) else None
    if operator(distance) not in DISTANCES:
        return
    sources = select.fromClause or ()
    if len(sources) != 1 or not isinstance(sources[0], ast.RangeVar) or select.limitOffset or not select.limitCount:
        yield "knn-shape"
        return
    *prefix, vector = schema.tables()[sources[0].relname].vector_index or [None]
    if vector is None or vector.opclass[-1].sval != DISTANCES[operator(distance)]:
        yield "knn-operator"
    pinned = {column_name(each.lexpr) if operator(each) == "=" else None for each in scope.conditions}
    if pinned != {column.name for column in prefix}:
        yield "knn-filter"


def _null_order(scope):
    for sort in scope.each(ast.SortBy):
        ranks_values = any(call.agg_within_group and sort in call.agg_order for call in scope.each(ast.FuncCall))
        unsaid = sort.sortby_nulls == SortByNulls.SORTBY_NULLS_DEFAULT
        if unsaid and not ranks_values and scope.may_be_null(scope.sorted_by(sort)):
            yield "null-order"


def _numbers(scope):
    sums = [node for node in scope.each(ast.A_Expr) if operator(node) in ARITHMETIC]
    groups = [(node.lexpr, node.rexpr) for node in sums]
    groups += [node.args for node in scope.each(ast.CoalesceExpr | ast.MinMaxExpr)]
    groups += zip(*getattr(scope.statement, "valuesLists", None) or (), strict=True)
    if any(len(set(map(scope.type_of, group)) & set(NUMBERS.values())) > 1 for group in groups):
        yield "mixed-numbers"
    for node in sums:
        if operator(node) == "/" and all(_is_whole(scope, side) for side in (node.lexpr, node.rexpr)):
            yield "integer-division"


def _is_whole(scope, node):
    return scope.type_of(node) == "int" or (isinstance(node, ast.A_Const) and isinstance(node.val, ast.Integer))


def _text_search(scope):
    for node in scope.each(ast.A_Expr):
        types = {scope.type_of(node.lexpr), scope.type_of(node.rexpr)}
        if operator(node) in ("||", "&&", "@>", "<@") and types & {"tsvector", "tsquery"}:
            yield "fts-operator"
        if operator(node) == "<->" and "text" in types:
            yield "trigram"


def _conflict(statement):
    clause = getattr(statement, "onConflictClause", None)
    if not clause or not clause.infer or not clause.infer.indexElems:
        return
    target, given = {column.name for column in clause.infer.indexElems}, conjuncts(clause.infer.whereClause)
    aimed = [
        predicate for columns, predicate in schema.tables()[statement.relation.relname].unique if columns == target
    ]
    matching = [predicate for predicate in aimed if all(part in given for part in conjuncts(predicate))]
    if aimed and not matching:
        yield "conflict-predicate"
    if len(matching) > 1 and clause.action == OnConflictAction.ONCONFLICT_UPDATE:
        yield "conflict-ambiguous"


def _new_table(statement):
    if not isinstance(statement, ast.CreateStmt):
        return
    table = schema.table_of(statement)
    if not statement.if_not_exists:
        yield "not-rerunnable"
    if not table.primary_key:
        yield "no-primary-key"
    if any(table.types[column] == "jsonb" for columns, _ in table.unique for column in columns):
        yield "json-key"
    if "index" in table.types:  # PostgreSQL reads `INDEX name (column)` as a column
        yield "not-postgres"


def _new_index(statement, only_postgres):
    if not isinstance(statement, ast.IndexStmt):
        return
    table = schema.tables()[statement.relation.relname]
    included = {column.name for column in statement.indexIncludingParams or ()}
    if not statement.if_not_exists:
        yield "not-rerunnable"
    if only_postgres:
        return
    if statement.unique and any(table.types.get(column.name) == "jsonb" for column in statement.indexParams):
        yield "json-key"
    if included & set(table.primary_key) or (included and statement.accessMethod == "gin"):
        yield "include"
    if statement.accessMethod == "hnsw" and (len(statement.indexParams) > 1 or statement.options):
        yield "hnsw-options"
