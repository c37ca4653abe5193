"""What happens to the state. Each rule takes the state, the context and the racer that it is about."""
