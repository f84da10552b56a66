"""`python -m bayeserr`."""

from bayeserr.cli import main

main(prog_name="bayeserr")
