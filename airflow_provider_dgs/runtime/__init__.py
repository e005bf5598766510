"""What every task works with: its workspace, its checked connections and its progress."""
