"""Replicates Whitsitt and Landgrebe's paper: `snakemake --cores all`. See docs/replication.md."""


configfile: f"{workflow.basedir}/config.yaml"


include: "workflow/rules/common.smk"
include: "workflow/rules/confidence_curves.smk"
include: "workflow/rules/colouring.smk"
include: "workflow/rules/scenes.smk"
include: "workflow/rules/symmetry.smk"
include: "workflow/rules/study.smk"


rule all:
    default_target: True
    input:
        results.paths(),
