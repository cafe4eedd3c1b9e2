"""What scripts/package.py builds the download from."""
