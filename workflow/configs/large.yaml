# The study at a hundred times the paper's size, for a cluster. See docs/clusters.md.
study_sets: 4000000
shards: 20
