"""A fight: whose turn it is, what they may do, and what comes of it."""
