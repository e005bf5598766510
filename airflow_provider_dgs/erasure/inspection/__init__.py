"""The inspection: look for erased people in the stores themselves."""
