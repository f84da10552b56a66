"""The machinery under the Snakefile. Nothing here imports Snakemake or knows a particular experiment."""
