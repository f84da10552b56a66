"""The sources' claims, a module a topic, each with the rule that judges it from the result tables."""
