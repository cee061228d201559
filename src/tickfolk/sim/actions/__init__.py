"""What an actor is seen to do."""
