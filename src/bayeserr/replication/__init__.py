"""What only the replication needs: its experiments, their figures and the machinery of the workflow."""
