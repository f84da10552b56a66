"""The figures of the audit's experiments. Each is drawn from tables alone."""
