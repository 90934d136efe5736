"""A page's request to one of its widgets."""

import json
import math
from dataclasses import dataclass, field

MAX_VALUE_COUNT = 100


@dataclass(frozen=True)
class Request:
    """Each request gets one reply, which also answers its `superseded`. One widget's replies keep their order."""

    id: str  # the widget's element id in the page
    widget: str  # its name in the catalogue
    action: str = "show"  # or: more, settle, sync, upload, restore, forget, download, query, qr
    values: dict[str, str] = field(default_factory=dict)  # serialized values changed since the previous request
    subject: str = ""  # the handle dragged, the upload's field, the kind of download, the query, or the QR text
    point: list[float] | None = None  # the handle's position in data coordinates
    filename: str = ""
    dragging: bool = False  # becomes `Widget.is_dragging`
    entries: dict[str, str] = field(default_factory=dict)  # typed text by box key; see `apply_entries`
    previous_values: dict[str, str] = field(default_factory=dict)  # for "restore": the values before the upload
    timed: bool = False  # whether the reply reports its `compute_ms`
    byte_budget: float | None = None  # the size of reply that the link can carry at a drag's frame rate
    picture_width: float | None = None  # the device pixels across the widest picture on screen
    superseded: tuple["Request", ...] = ()  # applied first, and not rendered; set only by `RequestCoalescer`

    @property
    def has_attachment(self) -> bool:
        return self.action in {"upload", "restore"}

    @classmethod
    def parse(cls, text: str) -> "Request":
        """Parse JSON `text`. Raises ValueError if it has other keys or types than the fields above."""
        try:
            request = cls(**json.loads(text, parse_int=float))
            strings = (request.id, request.widget, request.action, request.subject, request.filename)
            mappings = (request.values, request.entries, request.previous_values)
            texts = [text for mapping in mappings for text in mapping.values()]
            is_valid = (
                all(isinstance(string, str) for string in (*strings, *texts))
                and all(len(mapping) <= MAX_VALUE_COUNT for mapping in mappings)
                and (request.point is None or (len(request.point) == 2 and all(map(math.isfinite, request.point))))
                and all(limit is None or limit >= 1 for limit in (request.byte_budget, request.picture_width))
                and request.superseded == ()
            )
        except (TypeError, AttributeError, KeyError, RecursionError) as error:
            raise ValueError(f"Malformed request: {error}") from error
        if not is_valid:
            raise ValueError(f"Malformed request: {text[:100]!r}")
        return request
