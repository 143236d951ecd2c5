"""Army Lists pasted as text, a trooper a line, as forums and army builders print them."""
