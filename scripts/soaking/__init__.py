"""The soak, which `scripts/soak` runs. `checker`, `journal` and `targets` use none of the provider's code."""
