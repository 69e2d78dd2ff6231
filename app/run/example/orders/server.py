"""A small orders API over HTTP, to test with example:orders.

    python3 server.py [PORT]

ORDERS_FAULT=delete makes a deletion do nothing, and ORDERS_FAULT=pay pays the newest open order in place of the one named.
"""

import json
import os
import sys
import time
import uuid
from http.server import BaseHTTPRequestHandler, HTTPServer


class Shop:
    def __init__(self):
        self.fault = os.environ.get("ORDERS_FAULT")
        self.orders = {}
        self.stock = {"cake": 7, "tea": 12}

    def open_orders(self):
        return [order for order in self.orders.values() if order["status"] == "open"]

    def create(self, item, quantity):
        if item not in self.stock or not isinstance(quantity, int) or not 1 <= quantity <= 5:
            return 422, {"error": "order 1 to 5 of an item that is on sale"}
        if quantity > self.stock[item]:
            return 409, {"error": "sold out"}
        self.stock[item] -= quantity
        order = {"id": str(uuid.uuid4()), "item": item, "quantity": quantity, "status": "open", "created": time.time()}
        self.orders[order["id"]] = order
        return 201, order

    def pay(self, order, card):
        if order["status"] != "open":
            return 409, {"error": "paid already"}
        if self.fault == "pay":
            order = self.open_orders()[-1]
        order["status"] = "paid"
        return (200 if card == "Visa" else 202), {"receipt": str(uuid.uuid4())}

    def delete(self, order):
        if order["status"] != "open":
            return 409, {"error": "paid already"}
        if self.fault != "delete":
            del self.orders[order["id"]]
            self.stock[order["item"]] += order["quantity"]
        return 204, None

    def handle(self, method, path, body):
        match method, path.strip("/").split("/"):
            case "GET", ["stock"]:
                return 200, self.stock
            case "GET", ["orders?status=open"]:
                return 200, self.open_orders()
            case "POST", ["orders"]:
                return self.create(body.get("item"), body.get("quantity"))
            case "GET", ["orders", id] if id in self.orders:
                return 200, self.orders[id]
            case "POST", ["orders", id, "payment"] if id in self.orders:
                return self.pay(self.orders[id], body.get("card"))
            case "DELETE", ["orders", id] if id in self.orders:
                return self.delete(self.orders[id])
        return 404, {"error": "not found"}


class Handler(BaseHTTPRequestHandler):
    def respond(self):
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        status, answer = self.server.shop.handle(self.command, self.path, body)
        text = b"" if answer is None else json.dumps(answer).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(text)))
        self.end_headers()
        self.wfile.write(text)

    do_GET = do_POST = do_DELETE = respond

    def log_message(self, *args):
        pass


def listen(port=0):
    server = HTTPServer(("127.0.0.1", port), Handler)
    server.shop = Shop()
    return server


if __name__ == "__main__":
    listen(int(sys.argv[1]) if len(sys.argv) > 1 else 8000).serve_forever()
