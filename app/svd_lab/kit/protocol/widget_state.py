"""Applies requests to one widget model, and tracks what one page knows of it."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from svd_lab.kit.frame import Frame
from svd_lab.kit.protocol.entries import RELOAD_ADVICE, apply_entries
from svd_lab.kit.protocol.frame_serializer import FrameSerializer
from svd_lab.kit.protocol.qr_code import build_qr_reply
from svd_lab.kit.protocol.request import Request
from svd_lab.kit.widget import Widget

_MAX_COORDINATE = 1e9
_MAX_FILENAME_LENGTH = 200


class WidgetState:
    def __init__(self, model: Widget) -> None:
        self.model = model
        self._page_values = model.serialize_values()
        self.reset_cache()

    def reset_cache(self) -> None:
        self._pending_frames: Iterator[Frame] = iter(())
        self._frame: Frame | None = None
        self._serializer = FrameSerializer()

    def handle_request(self, request: Request, attachment: bytes) -> dict[str, Any]:
        if request.action == "qr":
            return build_qr_reply(request.subject)
        if request.action in {"more", "settle"} and self._frame:
            if request.action == "more":
                self._frame = next(self._pending_frames, self._frame)
            return self._serialize_frame(self._frame, request)

        self.model.is_dragging = request.dragging
        problems = []
        for superseded in request.superseded:
            problems += self._apply_values(superseded)
            self._apply_gesture(superseded)
        if request.action == "forget":  # may change values, so it precedes those that Reset sends with it
            self.model.clear_uploads()
        problems += self._apply_values(request)
        if request.action == "sync":  # the page shows another session's frame for these values
            self.reset_cache()
            next(self.model.iter_frames())  # the first frame of a drag is aligned with this one
            return {}
        if request.action == "download" and request.subject == "scratchpad":
            return {"download": asdict(self.model.build_scratchpad().serialize())}
        if request.action == "download":
            return {"download": asdict(self.model.download(request.subject))}
        if request.action == "query":
            return {"result": self.model.answer_query(request.subject)}
        entry_results = self._apply_entries(request)
        if request.has_attachment:
            try:
                self._load_upload(request, attachment)
            except ValueError as error:
                return {"problems": [str(error)], "refused": True}
        else:
            self._apply_gesture(request)
        self._pending_frames = self.model.iter_frames()
        self._frame = next(self._pending_frames)
        reply = self._serialize_frame(self._frame, request)
        return {**reply, "problems": problems, "entries": entry_results, "corrections": self._collect_corrections()}

    def _serialize_frame(self, frame: Frame, request: Request) -> dict[str, Any]:
        lossless = request.action == "settle"
        return self._serializer.serialize_frame(
            frame, lossless=lossless, byte_budget=request.byte_budget, picture_width=request.picture_width
        )

    def _apply_values(self, request: Request) -> list[str]:
        """Set `request.values` on the model, and return a message for each that is rejected."""
        problems = self.model.set_serialized_values(request.values)
        if request.values.keys() - self.model.get_fields().keys():
            problems.append(RELOAD_ADVICE)
        self._page_values = {name: request.values.get(name, text) for name, text in self._page_values.items()}
        return problems

    def _apply_gesture(self, request: Request) -> None:
        if request.point:
            x, y = (min(max(coordinate, -_MAX_COORDINATE), _MAX_COORDINATE) for coordinate in request.point)
            self.model.drag(request.subject, x, y)

    def _apply_entries(self, request: Request) -> dict[str, dict[str, str]]:
        if not request.entries:
            return {}
        # The limits must be those of the state that includes `request.values`.
        frame = self._frame if self._frame and not request.values else next(self.model.iter_frames())
        return apply_entries(self.model, request.entries, frame.limits)

    def _load_upload(self, request: Request, attachment: bytes) -> None:
        """A new file may change values. A restored one replays the original order, and ends at `request.values`."""
        self.model.set_serialized_values(request.previous_values)
        try:
            self.model.load_upload(request.subject, attachment, request.filename[:_MAX_FILENAME_LENGTH])
        finally:
            if request.action == "restore":
                self.model.set_serialized_values(request.values)

    def _collect_corrections(self) -> dict[str, str]:
        """Return the model's values that differ from the page's: rejected, dragged, or set from Python."""
        previous_values, self._page_values = self._page_values, self.model.serialize_values()
        return {name: text for name, text in self._page_values.items() if text != previous_values[name]}
