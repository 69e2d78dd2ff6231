"""The steps of the bank example, filled in for bank.py."""

from contextlib import contextmanager

from bank import Account, NotAllowed
from eventour import Answer, Refused


@contextmanager
def refusals():
    try:
        yield
    except NotAllowed:
        raise Refused from None


class Steps:
    def set_up(self) -> None:
        self.account = Account()

    def tear_down(self) -> None:
        pass

    @refusals()
    def open(self, pin: int) -> Answer:
        self.account.open(pin)
        return Answer("Opened")

    @refusals()
    def deposit(self, amount: int) -> Answer:
        self.account.deposit(amount)
        return Answer("Deposited", self.account.balance)

    @refusals()
    def withdraw(self, amount: int) -> Answer:
        if self.account.withdraw(amount):
            return Answer("Paid", self.account.balance)
        return Answer("Frozen" if self.account.status == "frozen" else "Declined")

    @refusals()
    def enquire(self) -> Answer:
        return Answer("Balance", self.account.enquire())

    @refusals()
    def unlock(self, pin: int) -> Answer:
        return Answer("Unlocked" if self.account.unlock(pin) else "WrongPin")

    @refusals()
    def close(self) -> Answer:
        self.account.close()
        return Answer("Closed")
