"""The programs that draw every picture under assets/. See docs/art.md."""
