"""What the webhook answers of a delivery that it should store. GitHub keeps the words."""

from enum import Enum


class Receipt(Enum):
    STORED = "Stored."
    DUPLICATE = "Already stored."
    QUEUE_FULL = "Too many commands are waiting. Deliver this again later."
    SENDER_FULL = "Too many comments from this sender are waiting. Deliver this again later."
    NO_DATABASE = "The database could not store the command. Deliver this again later."

    @property
    def acknowledged(self) -> bool:
        return self in (Receipt.STORED, Receipt.DUPLICATE)
