"""What each kind of personal data looks like. Each module has one family of kinds."""
