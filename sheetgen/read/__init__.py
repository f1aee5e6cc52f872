"""Text in, typed definitions out: every key knows where it was typed, every name is resolved."""
