"""The experiments behind lecture 6 of Georgetown's ANLY-601 (2018): error bounds and single-hypothesis tests."""
