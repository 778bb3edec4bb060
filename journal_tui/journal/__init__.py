"""What a writer can do: the use cases that both front ends call."""
