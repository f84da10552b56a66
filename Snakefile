"""Replicates Whitsitt and Landgrebe's paper: `snakemake --cores all`. See docs/replication.md."""


configfile: f"{workflow.basedir}/config.yaml"


include: "workflow/rules/common.smk"


rule all:
    default_target: True
    input:
        results.paths(),
