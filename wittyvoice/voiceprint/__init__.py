"""A player's takes, their consent to keeping them, and the fit of the hearing to their voice."""
