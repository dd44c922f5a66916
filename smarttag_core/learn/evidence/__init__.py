"""The default recogniser: many kinds of evidence, weighed into one probability."""
