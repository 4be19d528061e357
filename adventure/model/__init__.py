"""What a world is made of: things, properties, conditions, effects and verbs. Types only, with no I/O."""
