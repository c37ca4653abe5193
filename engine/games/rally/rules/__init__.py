"""What happens to the state. Each rule takes the state, the table and the racer that it is about."""
