"""Computer players. They get a view, like anybody else."""
