"""The experiments behind the paper's seven figures. NAME.py makes the tables, and NAME_plot.py draws them."""
