"""Every GraphQL document that is sent to Shopify. A test checks each against the published schema.

A query may cost 1,000 points: one for each object that it could return. That is why the pages are small.
"""

VERSION = "2026-10"

_MONEY = "fragment Money on MoneyBag { presentmentMoney { amount } }"
_LINES = """fragment Lines on LineItemConnection {
  pageInfo { hasNextPage endCursor }
  nodes {
    id name sku quantity currentQuantity unfulfilledQuantity requiresShipping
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
  shippingLine {{ discountedPriceSet {{ ...Money }} taxLines {{ priceSet {{ ...Money }} }} }}
  transactions {{ kind status amountSet {{ ...Money }} }}
  shippingAddress {{ name address1 address2 city provinceCode zip countryCodeV2 }}
  fulfillments {{ id status createdAt deliveredAt trackingInfo(first: 1) {{ company number url }} }}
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

NEWEST = (
    f"query Newest {{ orders(first: 5, sortKey: PROCESSED_AT, reverse: true) {{ nodes {{ ...Facts }} }} }} {_ORDER}"
)

PACKED = """query Packed($id: ID!) {
  order(id: $id) { fulfillments { id fulfillmentLineItems(first: 250) { nodes { quantity lineItem { id } } } } }
}"""

MORE_LINES = f"""query MoreLines($id: ID!, $after: String) {{
  order(id: $id) {{ lineItems(first: 50, after: $after) {{ ...Lines }} }}
}} {_LINES} {_MONEY}"""

REFUNDABLE = f"""query Refundable($id: ID!) {{
  order(id: $id) {{
    returnStatus displayFulfillmentStatus
    lineItems(first: 250) {{ nodes {{ id refundableQuantity unfulfilledQuantity }} }}
    suggestedRefund(suggestFullRefund: true) {{
      suggestedTransactions {{
        gateway parentTransaction {{ id manualPaymentGateway }}
        amountSet {{ ...Money }} maximumRefundableSet {{ ...Money }}
      }}
    }}
  }}
}} {_MONEY}"""

RESTOCKING = """query Restocking($id: ID!, $lines: [RefundLineItemInput!]!) {
  order(id: $id) { suggestedRefund(refundLineItems: $lines) { refundLineItems { lineItem { id } location { id } } } }
}"""

REFUND = f"""mutation Refund($input: RefundInput!, $key: String!) {{
  refundCreate(input: $input) @idempotent(key: $key) {{ refund {{ ...Paid }} userErrors {{ message }} }}
}} {_REFUND}"""

REFUNDS = f"query Refunds($id: ID!) {{ order(id: $id) {{ returnStatus refunds {{ ...Paid }} }} }} {_REFUND}"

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

UNPROCESSED = """query Unprocessed($id: ID!) {
  return(id: $id) {
    id refunds(first: 20, reverse: true) { nodes { id } }
    returnLineItems(first: 100) {
      nodes { id unprocessedQuantity ... on ReturnLineItem { fulfillmentLineItem { lineItem { id } } } }
    }
    exchangeLineItems(first: 20) { nodes { id unprocessedQuantity } }
  }
}"""

PROCESS = f"""mutation Process($input: ReturnProcessInput!) {{
  returnProcess(input: $input) {{
    return {{ refunds(first: 5, reverse: true) {{ nodes {{ ...Paid }} }} }} userErrors {{ message }}
  }}
}} {_REFUND}"""

VARIANTS = f"""query Variants($id: ID!) {{
  node(id: $id) {{
    ... on LineItem {{
      quantity originalUnitPriceSet {{ shopMoney {{ amount }} ...Money }}
      discountAllocations {{ allocatedAmountSet {{ ...Money }} }}
      product {{ variants(first: 250) {{ nodes {{ id sku title price availableForSale }} }} }}
    }}
  }}
}} {_MONEY}"""

RESENDABLE = """query Resendable($id: ID!) {
  order(id: $id) {
    currencyCode
    shippingAddress {
      firstName lastName company phone address1 address2 city provinceCode zip countryCode: countryCodeV2
    }
    lineItems(first: 250) { nodes { id requiresShipping variant { id availableForSale } } }
  }
}"""

RESEND = """mutation Resend($order: OrderCreateOrderInput!) {
  orderCreate(
    order: $order
    options: {inventoryBehaviour: DECREMENT_OBEYING_POLICY, sendReceipt: false, sendFulfillmentReceipt: true}
  ) { order { name } userErrors { message } }
}"""

RESENT = "query Resent($query: String!) { orders(first: 5, query: $query) { nodes { name sourceIdentifier } } }"

SCOPES = "query Scopes { currentAppInstallation { accessScopes { handle } } }"
