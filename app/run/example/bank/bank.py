"""A bank account: the system under test. It knows nothing of Eventour. With BANK_FAULT set, it has a fault."""

import os


class NotAllowed(Exception):
    """The account does not take this request just now."""


class Account:
    def __init__(self):
        self.status, self.balance, self.declined, self.pin = "new", 0, 0, None

    def open(self, pin):
        self._require(self.status == "new")
        self.status, self.pin = "open", pin

    def deposit(self, amount):
        self._require(self.status == "open")
        self.balance += amount

    def withdraw(self, amount):
        """Returns whether the money was paid. The third refusal in a row freezes the account."""
        self._require(self.status == "open")
        fee = 1 if os.environ.get("BANK_FAULT") and amount >= 500 else 0  # the fault: a fee that was abolished
        if amount <= self.balance:
            self.balance, self.declined = self.balance - amount - fee, 0
            return True
        self.declined += 1
        if self.declined == 3:
            self.status = "frozen"
        return False

    def enquire(self):
        self._require(self.status in ("open", "frozen"))
        return self.balance

    def unlock(self, pin):
        """Returns whether the PIN was right."""
        self._require(self.status == "frozen")
        if pin == self.pin:
            self.status, self.declined = "open", 0
        return pin == self.pin

    def close(self):
        self._require(self.status == "open" and self.balance == 0)
        self.status = "closed"

    @staticmethod
    def _require(condition):
        if not condition:
            raise NotAllowed
