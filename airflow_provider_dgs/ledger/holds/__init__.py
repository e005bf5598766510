"""Legal holds: what they cover, how they are placed and released, and the versions of held rows that are kept."""
