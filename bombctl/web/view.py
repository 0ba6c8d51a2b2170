"""The view as a page gets it."""

from typing import NotRequired

from bombctl.core.view import View


class PageView(View):
    guest: NotRequired[bool]  # true with the guests' key, and missing with the owner's
