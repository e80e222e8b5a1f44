"""Every GraphQL document that is sent to Shopify. A test checks each against the published schema.

A query may cost 1,000 points: one for each object that it could return. That is why the pages are small.
"""

VERSION = "2026-10"

_MONEY = "fragment Money on MoneyBag { presentmentMoney { amount } }"
_LINES = """fragment Lines on LineItemConnection {
  pageInfo { hasNextPage endCursor }
  nodes {
    id name quantity
    originalUnitPriceSet { ...Money }
    discountAllocations { allocatedAmountSet { ...Money } }
    taxLines { priceSet { ...Money } }
  }
}"""
_ORDER = f"""fragment Facts on Order {{
  id name email processedAt cancelledAt taxesIncluded presentmentCurrencyCode
  displayFinancialStatus displayFulfillmentStatus
  totalPriceSet {{ ...Money }}
  totalRefundedSet {{ ...Money }}
  transactions {{ kind status amountSet {{ ...Money }} }}
  shippingAddress {{ name address1 address2 city provinceCode zip countryCodeV2 }}
  fulfillments {{ status createdAt deliveredAt trackingInfo(first: 1) {{ company number url }} }}
  lineItems(first: 10) {{ ...Lines }}
}} {_LINES} {_MONEY}"""
_REFUND = f"""fragment Paid on Refund {{
  id note transactions(first: 10) {{ nodes {{ status amountSet {{ ...Money }} }} }}
}} {_MONEY}"""

SEARCH = f"""query Search($query: String!, $after: String) {{
  orders(first: 5, after: $after, query: $query, sortKey: PROCESSED_AT, reverse: true) {{
    pageInfo {{ hasNextPage endCursor }}
    nodes {{ ...Facts }}
  }}
}} {_ORDER}"""

ORDER = f"query Order($id: ID!) {{ order(id: $id) {{ ...Facts }} }} {_ORDER}"

MORE_LINES = f"""query MoreLines($id: ID!, $after: String) {{
  order(id: $id) {{ lineItems(first: 50, after: $after) {{ ...Lines }} }}
}} {_LINES} {_MONEY}"""

REFUNDABLE = f"""query Refundable($id: ID!) {{
  order(id: $id) {{
    lineItems(first: 250) {{ nodes {{ id refundableQuantity }} }}
    suggestedRefund(suggestFullRefund: true) {{
      suggestedTransactions {{
        gateway parentTransaction {{ id manualPaymentGateway }}
        amountSet {{ ...Money }} maximumRefundableSet {{ ...Money }}
      }}
    }}
  }}
}} {_MONEY}"""

REFUND = f"""mutation Refund($input: RefundInput!, $key: String!) {{
  refundCreate(input: $input) @idempotent(key: $key) {{ refund {{ ...Paid }} userErrors {{ message }} }}
}} {_REFUND}"""

REFUNDS = f"query Refunds($id: ID!) {{ order(id: $id) {{ refunds {{ ...Paid }} }} }} {_REFUND}"

CANCEL = """mutation Cancel($id: ID!, $note: String!) {
  orderCancel(
    orderId: $id, reason: CUSTOMER, restock: true, notifyCustomer: false, staffNote: $note,
    refundMethod: {originalPaymentMethodsRefund: true}
  ) { job { id } orderCancelUserErrors { message } }
}"""

JOB = "query Job($id: ID!) { job(id: $id) { done } }"

CANCELLATION = f"""query Cancellation($id: ID!) {{
  order(id: $id) {{
    cancelledAt cancellation {{ staffNote }} displayFinancialStatus
    totalPriceSet {{ ...Money }} totalRefundedSet {{ ...Money }} transactions {{ status }}
  }}
}} {_MONEY}"""

ADDRESS = """query Address($id: ID!) {
  order(id: $id) {
    displayFulfillmentStatus
    shippingAddress { firstName lastName phone address1 address2 city zip countryCodeV2 }
  }
}"""

READDRESS = """mutation Readdress($input: OrderInput!) {
  orderUpdate(input: $input) { order { id } userErrors { message } }
}"""

RETURNABLE = """query Returnable($id: ID!) {
  returnableFulfillments(orderId: $id, first: 5) {
    nodes {
      returnableFulfillmentLineItems(first: 50) { nodes { quantity fulfillmentLineItem { id lineItem { id } } } }
    }
  }
}"""

RETURN = """mutation Return($input: ReturnInput!) {
  returnCreate(returnInput: $input) { return { id } userErrors { message } }
}"""

RETURNS = """query Returns($id: ID!) {
  order(id: $id) { returns(first: 50) { nodes { id status returnLineItems(first: 1) { nodes { returnReasonNote } } } } }
}"""

RECEIVED = """query Received($id: ID!) {
  return(id: $id) {
    totalQuantity
    reverseFulfillmentOrders(first: 5) { nodes { lineItems(first: 50) { nodes { dispositions { type quantity } } } } }
  }
}"""

SCOPES = "query Scopes { currentAppInstallation { accessScopes { handle } } }"
