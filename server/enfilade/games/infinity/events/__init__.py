"""What happens in a match of Infinity, and what each audience hears of it."""
