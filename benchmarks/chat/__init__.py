"""Chat commands and buttons, through the real adapters."""
