"""The board in the browser: a thin front on the same host and the same drafts."""
