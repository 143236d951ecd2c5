"""What Enfilade says to browsers, bots and log readers, and what it accepts from them."""
