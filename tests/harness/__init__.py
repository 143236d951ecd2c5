"""The vocabulary that the tests share."""
