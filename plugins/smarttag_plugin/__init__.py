"""What the Nautilus, Nemo and Caja plugins share. It runs in the system's Python, with `gi` and nothing else."""
