"""What every task works with: its workspace, its checked connections, its inputs and its chunks."""
