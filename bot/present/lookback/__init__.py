"""Looking back at a battle: its replay, story and review, and a campaign's chronicle."""
