"""One button, a buzzer and an LED make the ticking toy bomb of Tic Tac Boom.

Only `bombctl.testing` is public. Every other module may change in any release.
"""

__version__ = "0.2.0"
