"""Looking back at a battle."""
