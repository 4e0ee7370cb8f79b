"""From a command or a press to its handler, and from the handler to the reply."""
