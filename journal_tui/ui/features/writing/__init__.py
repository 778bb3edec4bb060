"""The writer's desk."""
