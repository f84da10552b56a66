"""The adapter for every rule whose params come from `call`."""

from bayeserr.replication.pipeline.job import run_job

run_job(snakemake.params[0], dict(snakemake.input.items()), snakemake.output, snakemake.log[0])
