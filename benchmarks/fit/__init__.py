"""Fit the weights of the `evidence` recogniser on generated libraries."""
