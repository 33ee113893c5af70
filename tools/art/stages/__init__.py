"""One subpackage per palette. Each has `draw() -> Folio` and is found by its folder."""
