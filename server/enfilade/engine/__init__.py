"""Events, steps, prompts, dice, hooks and projection. It knows no game and does no I/O."""
