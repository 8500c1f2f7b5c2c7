"""One function for each command: authorise, load, apply, commit, return a Card."""
