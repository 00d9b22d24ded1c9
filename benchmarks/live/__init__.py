"""The real `draughts-bot run`, timed from outside by the loopback stand-ins."""
