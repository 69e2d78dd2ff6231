"""The steps of the orders example. Each test gets a server of its own."""

import json
from http.client import HTTPConnection
from threading import Thread

from eventour import Answer, Refused
from server import listen


class Steps:
    def set_up(self) -> None:
        self.server = listen()
        Thread(target=self.server.serve_forever, args=(0.01,), daemon=True).start()

    def tear_down(self) -> None:
        self.server.shutdown()
        self.server.server_close()

    def _request(self, method, path, body=None) -> Answer:
        connection = HTTPConnection(*self.server.server_address)
        connection.request(method, path, body and json.dumps(body))
        response = connection.getresponse()
        text = response.read()
        connection.close()
        if response.status == 422:
            raise Refused
        return Answer(str(response.status), json.loads(text) if text else None)

    def create(self, item: str, quantity: int) -> Answer:
        return self._request("POST", "/orders", {"item": item, "quantity": quantity})

    def get(self, order: str | int) -> Answer:
        return self._request("GET", f"/orders/{order}")

    def pay(self, order: str | int, card: str) -> Answer:
        return self._request("POST", f"/orders/{order}/payment", {"card": card})

    def delete(self, order: str | int) -> Answer:
        return self._request("DELETE", f"/orders/{order}")

    def unpaid(self) -> Answer:
        return self._request("GET", "/orders?status=open")

    def inventory(self) -> Answer:
        return self._request("GET", "/stock")
