"""Small OpenAPI documents."""

import json

SHOP = """\
openapi: 3.0
info: {title: Shop, version: 2027-01-04}
paths:
  /orders:
    get:
      operationId: list_orders
      tags: [orders]
      summary: List a customer's orders
      parameters:
        - {name: since, in: query, schema: {type: string, default: 2027-01-04}}
        - {name: api_key, in: query, schema: {type: string}}
      responses:
        200:
          content:
            application/json:
              schema: {type: array, items: {properties: {id: {type: string}, total: {type: number}}}}
  /orders/{id}:
    delete: {operationId: cancel_order, tags: [orders], summary: Cancel an order}
    put: {operationId: replace_order, tags: [orders], summary: Replace an order, deprecated: true}
  /stock:
    get: {operationId: get_stock, tags: [warehouse], summary: Count the stock}
"""


def ref(name):
    return {"$ref": f"#/components/schemas/{name}"}


def content(schema, media_type="application/json", **rest):
    return {"content": {media_type: {"schema": schema}}, **rest}


def api(paths, schemas=None, **rest):
    return json.dumps({"openapi": "3.0.3", "paths": paths, "components": {"schemas": schemas or {}}, **rest}, indent=1)
