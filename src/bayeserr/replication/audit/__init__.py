"""The experiments that the ledger needs beyond the paper's own figures. docs/audit.md lists them."""
