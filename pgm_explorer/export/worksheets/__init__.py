"""Question sheets and their answer keys."""
