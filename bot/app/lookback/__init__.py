"""Looking back: a battle's course from its log, its story and review, and a chronicle."""
