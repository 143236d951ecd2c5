"""The Common Skills. Each module registers one with the sequence when it is imported."""
