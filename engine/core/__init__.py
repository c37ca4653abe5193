"""What every game is built on: the contract, prompts, answers, dice and the match."""
