"""What a reviewer of a pull request should look at. A flag is advice, never a verdict."""
