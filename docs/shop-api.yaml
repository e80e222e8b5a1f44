openapi: 3.1.0
info:
  title: The shop API that Throughline calls
  version: "1"
  description: |
    Implement these operations under SHOP_API_URL to connect any shop.

    Answer 401, 403 or 429 only if you did nothing; 429 may carry Retry-After in seconds. After a time-out, a 409 or
    a 5xx on a PUT, Throughline looks the action up, and sends it again under the same id only if that gives 404.
security:
  - token: []

paths:
  /capabilities:
    get:
      summary: What the shop can do. Also called every minute, to see that it is up.
      responses:
        "200":
          description: The kinds of action that it takes. Exchange, replace and cancel_items are sent only if listed.
          content:
            application/json:
              schema:
                type: object
                required: [actions]
                properties:
                  actions: {type: array, items: {$ref: "#/components/schemas/Kind"}}

  /orders:
    get:
      summary: Orders, by address or by number. Exactly one of the two is given.
      parameters:
        - {name: email, in: query, description: "In lower case. Answer with the latest 20.", schema: {type: string}}
        - {name: number, in: query, description: "Without a leading #.", schema: {type: string}}
      responses:
        "200":
          description: The orders as they are now. The list is empty if there are none.
          content:
            application/json:
              schema:
                type: object
                required: [orders]
                properties:
                  orders: {type: array, items: {$ref: "#/components/schemas/Order"}}

  /actions/{id}:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string, format: uuid}}
    put:
      summary: Carry out an action, once.
      description: |
        The id is the idempotency key. Store it under a unique constraint before any money moves, and answer a second
        PUT with the first one's result, even if the two arrive together. Refund to the original payment only, and
        never more than is left. Throughline tells the customer itself.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Action"}
      responses:
        "200": {$ref: "#/components/responses/Result"}
        "422": {description: Nothing was done. A person gets it as a task.}
    get:
      summary: What has become of an action. Keep each for at least 35 days.
      responses:
        "200": {$ref: "#/components/responses/Result"}
        "404": {description: No PUT with this id was ever stored.}

webhooks:
  orderChanged:
    post:
      summary: Post to /webhooks/shop, and Throughline reads the order and its actions again.
      description: Optional. Without it, a return's arrival or a late failure is found within a day.
      security: []
      parameters:
        - name: Throughline-Signature
          in: header
          required: true
          description: >
            `t=SECONDS,v1=HEX`, where SECONDS is the Unix time and HEX is the HMAC-SHA256, under SHOP_WEBHOOK_SECRET,
            of SECONDS, a full stop and the body. It holds for five minutes.
          schema: {type: string}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [order]
              properties:
                order: {type: string, description: The order's number.}
      responses:
        "204": {description: Noted.}
        "401": {description: The signature is wrong or too old.}

components:
  securitySchemes:
    token: {type: http, scheme: bearer, description: SHOP_API_TOKEN}

  responses:
    Result:
      description: Where the action stands.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Result"}

  schemas:
    Amount: {type: string, pattern: '^\d+(\.\d+)?$', description: "In whole units: 18.00 dollars, or 1800 yen."}
    Kind: {enum: [refund, return, exchange, replace, cancel_order, cancel_items, change_address]}

    Tracking:
      type: [object, "null"]
      required: [carrier, number]
      properties:
        carrier: {type: string}
        number: {type: string}
        url: {type: [string, "null"], format: uri}

    Order:
      type: object
      required: [number, email, status, currency, total, items, placed_at]
      properties:
        number: {type: string, maxLength: 64}
        email: {type: string, format: email}
        name: {type: [string, "null"]}
        status:
          enum: [unpaid, paid, shipped, delivered, cancelled]
          description: Shipped once any of it has left. Nothing of an unpaid order is refunded, though it may have shipped.
        currency: {type: string, description: An ISO 4217 code.}
        total: {$ref: "#/components/schemas/Amount", description: With shipping and tax. 0 if it was cancelled unpaid.}
        shipping: {$ref: "#/components/schemas/Amount", description: "The postage paid, with its tax."}
        refunded: {$ref: "#/components/schemas/Amount", description: "By anyone, pending refunds included."}
        items:
          type: array
          maxItems: 2000
          items:
            type: object
            required: [name, quantity, price]
            properties:
              id: {type: [string, integer, "null"]}
              name: {type: string}
              sku: {type: [string, "null"]}
              quantity: {type: integer, minimum: 0, description: "As ordered, refunded units included."}
              price: {$ref: "#/components/schemas/Amount", description: "Of one unit, as listed."}
              paid: {$ref: "#/components/schemas/Amount", description: "For the line, after discounts and with tax."}
              unshipped: {type: integer, minimum: 0, description: "Units that have not left, cancelled ones included."}
              parcel:
                type: [object, "null"]
                description: The one that holds this line, if the order did not go whole in one.
                properties:
                  tracking: {$ref: "#/components/schemas/Tracking"}
                  shipped_at: {type: [string, "null"], format: date-time}
                  delivered_at: {type: [string, "null"], format: date-time}
                  delivered: {type: boolean}
        tracking: {$ref: "#/components/schemas/Tracking"}
        address: {type: [string, "null"]}
        placed_at: {type: string, format: date-time}
        shipped_at: {type: [string, "null"], format: date-time}
        delivered_at: {type: [string, "null"], format: date-time}

    Action:
      description: |
        return, exchange: expect these items back. Once you report them as arrived, a refund or a replace follows.
        replace: send these items at no charge, or the variant in their place.
        cancel_items: do not ship these units, and pay back the amount.
        A refund with no items is a plain sum, such as postage or goodwill.
      type: object
      required: [kind, order, amount, currency, items, cause, address]
      additionalProperties: false
      properties:
        kind: {$ref: "#/components/schemas/Kind"}
        order: {type: string}
        amount:
          description: Pay back exactly this, whatever the items cost. A return has none; its refund is a later action.
          oneOf: [{$ref: "#/components/schemas/Amount"}, {type: "null"}]
        currency: {type: string}
        items:
          type: array
          items:
            type: object
            properties:
              id: {type: [string, "null"]}
              name: {type: string}
              quantity: {type: integer}
        cause: {enum: [damaged, wrong, missing, promised, returned, unwanted, other]}
        address: {type: [string, "null"], description: As the customer typed it.}
        variant:
          description: Only in an exchange or a replace. Answer unsupported if it is out of stock.
          type: [object, "null"]
          properties:
            label: {type: string}
            sku: {type: [string, "null"]}
            id: {type: [string, "null"]}
        follows: {type: [string, "null"], format: uuid, description: The exchange that a replace completes.}

    Result:
      type: object
      required: [state]
      properties:
        state:
          enum: [done, pending, refused, unsupported]
          description: |
            done: the money has been paid, or the change made. pending: Throughline will ask again.
            refused: no money moved, or it came back; this may follow done. unsupported: a person gets it as a task.
        reference: {type: [string, integer, "null"], description: Your own id for it.}
        note: {type: [string, "null"], description: Why it was refused. Only staff see it.}
        amount: {$ref: "#/components/schemas/Amount", description: "What was paid, for reconciliation."}
        arrived: {type: boolean, description: "The goods of a return or an exchange are back."}
