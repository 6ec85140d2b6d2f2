"""The former home of `approval_text`."""

from app.reports.approval import approval_text

__all__ = ["approval_text"]
