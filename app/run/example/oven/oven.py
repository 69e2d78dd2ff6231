"""The controller of a microwave oven: the system under test. It knows nothing of Eventour."""


class Ignored(Exception):
    """The oven does not react to this just now."""


class Oven:
    def __init__(self, faulty=False):
        self.faulty = faulty
        self.door_open = False
        self.heating = False
        self._clear_timer()

    def open_door(self):
        self._require(not self.door_open and not self.heating)
        self.door_open = True
        self._clear_timer()

    def close_door(self):
        self._require(self.door_open)
        self.door_open = False

    def add_time(self, minutes):
        """The keypad takes two digits."""
        self._require(minutes < 100)
        self.clock += minutes
        self.last_entry = minutes
        if self.faulty:
            # The fault: the keypad wipes the door switch, so the oven can heat with its door open.
            self.door_open = False

    def start(self):
        self._require(not self.door_open and not self.heating)
        self.heating = True

    def time_out(self):
        self._require(self.heating and self.clock == self.last_entry)
        self.heating = False
        self._clear_timer()

    def pull_door(self):
        """Opening the door while the oven heats stops it."""
        self._require(self.heating)
        self.heating = False
        self.open_door()

    def _clear_timer(self):
        self.clock = self.last_entry = 0

    @staticmethod
    def _require(condition):
        if not condition:
            raise Ignored
